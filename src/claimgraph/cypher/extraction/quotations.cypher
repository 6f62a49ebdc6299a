// The evidence of a reindex, and that of the versions that it reads again, whose offsets it shares.
MATCH (snapshot:Snapshot {id: $snapshot_id})-[:SNAPSHOT_OF]->(entry)
MATCH (entry)<-[:SNAPSHOT_OF]-(version)
WHERE version.id IN [snapshot.id, snapshot.reindexes]
  OR (entry.mutability = 'APPEND_ONLY' AND version.captured_at < snapshot.captured_at)
MATCH (version)<-[evidence:EXTRACTED_FROM]-(claim {status: 'ACTIVE'})
RETURN collect([
  version = snapshot,
  [elementId(evidence), claim.id, evidence.start, evidence.end, evidence.model IS NOT NULL]
]) AS rows
