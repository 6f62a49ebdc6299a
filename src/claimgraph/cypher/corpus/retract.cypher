// Returns the entries that were not retracted yet, and each particle that they supported with
// whether another source still does.
UNWIND $entry_ids AS id
MATCH (entry:CorpusEntry {id: id}) WHERE entry.retracted_at IS NULL
SET entry.retracted_at = $at, entry.retractions = coalesce(entry.retractions, []) + $at
WITH entry
// Taking the lease away stops a worker from committing more.
CALL (entry) {
  MATCH (entry)<-[:SNAPSHOT_OF]-(snapshot)
  REMOVE snapshot.chunks_done, snapshot.chunk_starts, snapshot.lease_owner, snapshot.lease_until
  WITH snapshot WHERE snapshot.extraction_status IN ['PENDING', 'IN_PROGRESS', 'FAILED']
  SET snapshot.extraction_status = 'WITHDRAWN'
}
WITH collect(entry) AS entries
CALL (entries) {
  UNWIND entries AS entry
  MATCH (entry)<-[:SNAPSHOT_OF]-(snapshot)<-[old:EXTRACTED_FROM]-(particle)
  CREATE (particle)-[closed:WAS_EXTRACTED_FROM]->(snapshot)
  SET closed = properties(old), closed.until = $at
  DELETE old
  RETURN collect(DISTINCT particle) AS particles
}
RETURN [[entry IN entries | [entry.id, entry.visibility]], [
  particle IN particles
  WHERE particle.status = 'ACTIVE' OR particle.status_reason = 'CONFLICT_PENDING'
  | [particle.id, particle.visibility, EXISTS { (particle)-[:EXTRACTED_FROM]->() }]
]] AS row
