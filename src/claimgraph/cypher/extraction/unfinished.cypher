MATCH (snapshot:Snapshot) USING INDEX snapshot:Snapshot(extraction_status)
WHERE snapshot.extraction_status IN ['PENDING', 'IN_PROGRESS', 'FAILED']
MATCH (snapshot)-[:SNAPSHOT_OF]->(entry)
WHERE entry.visibility IN $labels AND ($entry_ids IS NULL OR entry.id IN $entry_ids)
WITH entry, snapshot ORDER BY snapshot.captured_at, entry.uri
RETURN {
  entry: properties(entry),
  snapshot: snapshot {.*, chunks_done: null, chunk_starts: null},
  versions: {{chunks_done(entry)}},
  base: CASE WHEN entry.mutability = 'APPEND_ONLY' AND snapshot.reindexes IS NULL THEN head(COLLECT {
    MATCH (entry)<-[:SNAPSHOT_OF]-(base {extraction_status: 'COMPLETE'})
    WHERE base.captured_at < snapshot.captured_at AND base.chunks_done IS NOT NULL
    RETURN [base.id, base.text_hash] ORDER BY base.captured_at DESC LIMIT 1
  }) END,
  needs_model: CASE WHEN snapshot.reindexes IS NULL THEN false ELSE EXISTS {
    (entry)<-[:SNAPSHOT_OF]-()<-[evidence:EXTRACTED_FROM]-({status: 'ACTIVE'})
    WHERE evidence.model IS NOT NULL
  } END
} AS row
