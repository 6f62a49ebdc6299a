MATCH (snapshot:Snapshot {id: $snapshot_id})
UNWIND $element_ids AS id
MATCH (claim)-[old:EXTRACTED_FROM]->() WHERE elementId(old) = id
WITH snapshot, claim, properties(old) AS fields
CREATE (claim)-[evidence:EXTRACTED_FROM]->(snapshot)
SET evidence = fields, evidence.since = $at
