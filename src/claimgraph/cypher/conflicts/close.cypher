// Also returns the quarantined sides, which may now be free.
UNWIND $ids AS id
MATCH (pair:Particle {id: id, status: 'INCONSISTENCY'})
SET pair.status = 'RETRACTED', pair.status_reason = 'CONFLICT_RESOLVED', pair.status_since = $at,
    pair.retired_at = $at, pair.ending = $ending
REMOVE pair.open_pair
RETURN [
  id,
  [(pair)-[:INVOLVES]->(side) | side.visibility],
  [(pair)-[:INVOLVES]->(side {status_reason: 'CONFLICT_PENDING'}) | side.id]
] AS row
