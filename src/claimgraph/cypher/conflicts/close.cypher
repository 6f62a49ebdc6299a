// Also returns the quarantined sides, which may now be free, and the sides that have had so many
// pairs that they may have rivals to which none joins them.
UNWIND $ids AS id
MATCH (pair:Particle {id: id, status: 'INCONSISTENCY'})
SET pair.status = 'RETRACTED', pair.status_reason = 'CONFLICT_RESOLVED', pair.status_since = $at,
    pair.retired_at = $at, pair.ending = $ending
REMOVE pair.open_pair
RETURN [
  id,
  [(pair)-[:INVOLVES]->(side) | side.visibility],
  [(pair)-[:INVOLVES]->(side {status_reason: 'CONFLICT_PENDING'}) | side.id],
  [(pair)-[:INVOLVES]->(side) WHERE COUNT { (side)<-[:INVOLVES]-() } >= $most_pairs | side.id]
] AS row
