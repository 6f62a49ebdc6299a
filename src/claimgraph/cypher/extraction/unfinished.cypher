MATCH (snapshot:Snapshot) USING INDEX snapshot:Snapshot(extraction_status)
WHERE snapshot.extraction_status IN ['PENDING', 'IN_PROGRESS', 'FAILED']
MATCH (snapshot)-[:SNAPSHOT_OF]->(entry)
WHERE entry.visibility IN $labels AND ($entry_ids IS NULL OR entry.id IN $entry_ids)
WITH entry, snapshot ORDER BY snapshot.captured_at, entry.uri
RETURN {
  entry: properties(entry),
  snapshot: snapshot {.*, chunks_done: null, chunk_starts: null},
  versions: {{chunks_done(entry)}}
} AS row
