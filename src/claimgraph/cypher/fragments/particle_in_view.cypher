// CASE, unlike OR, spares the walk to the evidence when there is no floor.
({{particle_known(it)}} AND coalesce(it.second_visibility IN $labels, true)
  AND CASE WHEN $min_confidence = 0 THEN true
      ELSE {{effective_confidence(it)}} >= $min_confidence END)
