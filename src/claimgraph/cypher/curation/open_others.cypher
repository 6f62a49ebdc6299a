UNWIND $rows AS row
MATCH (subject:Subject {id: row.subject_id})
CALL (row) {
  WHEN row.type = 'CLASSED_AS' THEN MERGE (other:Class {key: row.other}) RETURN other
  WHEN row.type = 'LOOKED_UP' THEN MERGE (other:Authority {key: row.other}) RETURN other
  ELSE MATCH (other:Subject {id: row.other}) RETURN other
}
CREATE (subject)-[edge:$(row.type)]->(other)
SET edge = row.fields, edge.since = $at
