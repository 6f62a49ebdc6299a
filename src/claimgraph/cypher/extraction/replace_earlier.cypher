// Closes the evidence that earlier versions gave, and returns the claims left with none.
// A STABLE source's earlier version still stands, so it gives up only what the new one repeats.
// So do a base that the new version only adds to, and the versions before that, which give up nothing.
UNWIND $rows AS row
MATCH (snapshot:Snapshot {id: row.id})-[:SNAPSHOT_OF]->(entry)
OPTIONAL MATCH (base:Snapshot {id: row.base_id})
MATCH (entry)<-[:SNAPSHOT_OF]-(earlier)
WHERE earlier.captured_at < snapshot.captured_at
  AND (base IS NULL OR earlier.captured_at > base.captured_at)
REMOVE earlier.chunks_done, earlier.chunk_starts
WITH snapshot, entry, earlier
MATCH (earlier)<-[old:EXTRACTED_FROM]-(particle)
WHERE entry.mutability <> 'STABLE' OR earlier.id = snapshot.reindexes
  OR EXISTS { (particle)-[:EXTRACTED_FROM]->(snapshot) }
CREATE (particle)-[closed:WAS_EXTRACTED_FROM]->(earlier)
SET closed = properties(old), closed.until = $at
DELETE old
WITH DISTINCT particle
WHERE particle.status = 'ACTIVE' AND NOT EXISTS { (particle)-[:EXTRACTED_FROM]->() }
RETURN particle.id AS id
