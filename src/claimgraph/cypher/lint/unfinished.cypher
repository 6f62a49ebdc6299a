MATCH (snapshot:Snapshot) USING INDEX snapshot:Snapshot(extraction_status)
WHERE snapshot.extraction_status IN ['PENDING', 'IN_PROGRESS', 'FAILED']
  AND snapshot.captured_at <= $at
MATCH (snapshot)-[:SNAPSHOT_OF]->(entry)
WHERE entry.visibility IN $labels AND ($entry_ids IS NULL OR entry.id IN $entry_ids)
WITH entry, snapshot ORDER BY snapshot.extraction_status, snapshot.captured_at, entry.id
RETURN collect([
  entry.id, snapshot.id, coalesce(entry.uri, snapshot.title, entry.id),
  snapshot.extraction_status, snapshot.extraction_error, entry.mutability = 'EPHEMERAL'
]) AS rows
