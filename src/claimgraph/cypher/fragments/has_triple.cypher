(it.predicate IS NOT NULL AND coalesce(it.triple_since <= $at, true))
