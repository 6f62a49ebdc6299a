// The reader may see the particle, it had been asserted, and it holds in the view's period.
(it.visibility IN $labels AND it.asserted_at <= $at
  AND ($on IS NULL OR (it.holds_from <= $on_through AND it.holds_until > $on)))
