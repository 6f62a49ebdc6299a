UNWIND $ids AS id
MATCH (pair:Particle {id: id})
SET pair.deferred_at = coalesce(pair.deferred_at, $at)
RETURN [id, [(pair)-[:INVOLVES]->(side) | side.visibility]] AS row
