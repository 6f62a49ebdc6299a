// The reader may see the particle, it had been asserted, and it holds on the view's date.
(it.visibility IN $labels AND it.asserted_at <= $at
  AND ($on IS NULL OR (it.holds_from <= $on AND it.holds_until > $on)))
