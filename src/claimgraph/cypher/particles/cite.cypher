// Adds the evidence that is not there yet, and returns the places of the rows that it added.
UNWIND $rows AS row
MATCH (particle:Particle {id: row.particle_id})
MATCH (snapshot:Snapshot {id: row.snapshot_id})
WHERE CASE WHEN row.first THEN true ELSE NOT EXISTS {
  (particle)-[known:EXTRACTED_FROM]->(snapshot)
  WHERE known.confidence = row.fields.confidence
    AND all(key IN $telling WHERE coalesce(known[key], '') = coalesce(row.fields[key], ''))
} END
CREATE (particle)-[evidence:EXTRACTED_FROM]->(snapshot)
// A second source can turn a claim's disagreement with its own document into a conflict.
SET evidence = row.fields, evidence.since = $at, particle.conflicts_checked = false
RETURN collect(row.place) AS places
