UNWIND $rows AS row
MATCH (subject:Subject {id: row.subject_id})
MERGE (external:ExternalId {key: row.other})
ON CREATE SET external += row.node
CREATE (subject)-[edge:$(row.type)]->(external)
SET edge = row.fields, edge.since = $at
