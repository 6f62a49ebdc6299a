// A model's claim cites its sentence at the place that this has in the new version.
UNWIND $rows AS row
MATCH (snapshot:Snapshot {id: row.snapshot_id})
MATCH (claim:Particle {id: row.particle_id, status: 'ACTIVE'})
MATCH (claim)-[old:EXTRACTED_FROM {start: row.earlier_start}]->(:Snapshot {id: row.earlier_id})
WHERE old.model IS NOT NULL
WITH snapshot, claim, row.place AS place, head(collect(properties(old))) AS fields
CREATE (claim)-[evidence:EXTRACTED_FROM]->(snapshot)
SET evidence = fields
SET evidence += place, evidence.since = $at
RETURN count(DISTINCT claim) AS spared
