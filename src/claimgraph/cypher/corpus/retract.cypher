// Returns each particle that the entry supported, and whether another source still does.
MATCH (entry:CorpusEntry {id: $entry_id}) WHERE entry.retracted_at IS NULL
SET entry.retracted_at = $at, entry.retractions = coalesce(entry.retractions, []) + $at
WITH entry
// Taking the lease away stops a worker from committing more.
CALL (entry) {
  MATCH (entry)<-[:SNAPSHOT_OF]-(snapshot)
  REMOVE snapshot.chunks_done, snapshot.chunk_starts, snapshot.lease_owner, snapshot.lease_until
  WITH snapshot WHERE snapshot.extraction_status IN ['PENDING', 'IN_PROGRESS', 'FAILED']
  SET snapshot.extraction_status = 'WITHDRAWN'
}
CALL (entry) {
  MATCH (entry)<-[:SNAPSHOT_OF]-(snapshot)<-[old:EXTRACTED_FROM]-(particle)
  CREATE (particle)-[closed:WAS_EXTRACTED_FROM]->(snapshot)
  SET closed = properties(old), closed.until = $at
  DELETE old
  RETURN collect(DISTINCT particle) AS particles
}
RETURN [
  particle IN particles
  WHERE particle.status = 'ACTIVE' OR particle.status_reason = 'CONFLICT_PENDING'
  | [particle.id, EXISTS { (particle)-[:EXTRACTED_FROM]->() }]
] AS rows
