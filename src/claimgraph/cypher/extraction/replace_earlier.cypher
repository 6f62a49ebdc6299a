// Closes the evidence that earlier versions gave, and returns the particles left with none.
// A STABLE source's earlier version still stands, so it gives up only what the new one repeats.
UNWIND $snapshot_ids AS id
MATCH (snapshot:Snapshot {id: id})-[:SNAPSHOT_OF]->(entry)<-[:SNAPSHOT_OF]-(earlier)
WHERE earlier.captured_at < snapshot.captured_at
REMOVE earlier.chunks_done, earlier.chunk_starts
WITH snapshot, entry, earlier
MATCH (earlier)<-[old:EXTRACTED_FROM]-(particle)
WHERE entry.mutability <> 'STABLE' OR EXISTS { (particle)-[:EXTRACTED_FROM]->(snapshot) }
CREATE (particle)-[closed:WAS_EXTRACTED_FROM]->(earlier)
SET closed = properties(old), closed.until = $at
DELETE old
WITH DISTINCT particle
WHERE NOT EXISTS { (particle)-[:EXTRACTED_FROM]->() }
RETURN particle.id AS id
