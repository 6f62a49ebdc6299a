// Both come from stored counts, so this is quick however large the subject is.
MATCH (subject:Subject {id: $subject_id})
RETURN [
  COUNT { (subject)<-[:ABOUT]-() } + COUNT { (subject)<-[:WAS_ABOUT]-() },
  COUNT { (:Particle) }
] AS sizes
