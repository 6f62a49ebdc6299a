// The narrowest set of particles that an index can give.
CALL () {
  WHEN $subject_id IS NOT NULL THEN
    MATCH (:Subject {id: $subject_id})<-[link:ABOUT|WAS_ABOUT]-(it) WHERE {{open(link)}} RETURN it
  WHEN $triples_only THEN MATCH (it:Particle) WHERE it.predicate IS NOT NULL RETURN it
  ELSE MATCH (it:Particle) RETURN it
}
