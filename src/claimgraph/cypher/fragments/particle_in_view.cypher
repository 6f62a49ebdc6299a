({{particle_known(it)}} AND coalesce(it.second_visibility IN $labels, true)
  AND {{effective_confidence(it) if $min_confidence else 1}} >= $min_confidence)
