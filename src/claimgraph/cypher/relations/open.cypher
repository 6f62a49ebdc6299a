UNWIND $rows AS row
MATCH (start:Particle {id: row.from_id})
MATCH (end:Particle {id: row.to_id})
WHERE NOT EXISTS { (start)-[known]->(end) WHERE type(known) = row.kind }
CREATE (start)-[relation:$(row.kind)]->(end)
SET relation = row {.created_by, .confidence, .holder, .magnitude, since: $at}
RETURN [[start.id, start.visibility], [end.id, end.visibility]] AS ends
