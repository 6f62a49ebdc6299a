UNWIND $rows AS row
MATCH (subject:Subject {id: row.subject_id})
MATCH (particle:Particle {id: row.other})
CREATE (particle)-[edge:$(row.type)]->(subject)
SET edge = row.fields, edge.since = $at
