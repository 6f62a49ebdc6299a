UNWIND $rows AS row
MATCH (start:Particle {id: row.from_id})-[relation]->(end:Particle {id: row.to_id})
WHERE type(relation) = row.kind
CREATE (start)-[closed:$('WAS_' + row.kind)]->(end)
SET closed = properties(relation), closed.until = $at
DELETE relation
RETURN [[start.id, start.visibility], [end.id, end.visibility]] AS ends
