// An inference that is quarantined or merged away may yet be believed, so it counts.
UNWIND $keys AS key
MATCH (claim:Particle) USING INDEX claim:Particle(content_key)
WHERE claim.content_key = key AND {{comparable(claim)}}
WITH key, collect(claim) AS claims WHERE size(claims) > 1
UNWIND claims AS claim
RETURN collect([claim.id, EXISTS {
  MATCH (claim)<-[:DERIVED_FROM]-(inference) WHERE inference.asserted_at <= $at
  WITH {{standing(inference)}} AS state
  WHERE state.status = 'ACTIVE' OR state.status_reason IN ['CONFLICT_PENDING', 'DUPLICATE_MERGED']
  RETURN state
}]) AS rows
