UNWIND $rows AS row
MATCH (subject:Subject {id: row.subject_id})
MERGE (name:Name {key: row.other})
ON CREATE SET name += row.node
CREATE (subject)-[edge:NAMED]->(name)
SET edge = row.fields, edge.since = $at
