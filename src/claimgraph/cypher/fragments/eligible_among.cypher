{seen: size(it), rows: COLLECT {
  UNWIND it AS candidate
  WITH candidate WHERE {{about_the_subject(candidate)}} AND {{eligible(candidate)}}
  WITH {{nominee(candidate)}} AS row WHERE row[-1] >= $min_confidence
  RETURN row LIMIT $pool
}}
