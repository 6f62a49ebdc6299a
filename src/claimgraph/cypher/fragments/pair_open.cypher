// The conflict between two claims was open at the view's instant.
(it.asserted_at <= $at AND coalesce(it.retired_at > $at, true))
