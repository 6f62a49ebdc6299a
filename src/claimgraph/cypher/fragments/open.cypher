// The edge existed at the view's instant. Only WAS_* edges have an `until`.
(it.since <= $at AND (it.until IS NULL OR it.until > $at))
