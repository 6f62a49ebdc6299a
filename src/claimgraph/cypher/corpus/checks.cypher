// Each source with the last look that was had at it: its latest snapshot, or a revisit since.
WITH $entry_ids AS ids
UNWIND {{documents(ids)}} AS entry
WITH entry, {{latest_snapshot(entry)}} AS snapshot WHERE snapshot IS NOT NULL
WITH entry, snapshot, coalesce(head(COLLECT {
  MATCH (snapshot)<-[:REFERS_TO]-(revisit) RETURN revisit ORDER BY revisit.captured_at DESC LIMIT 1
}), snapshot) AS look
RETURN {
  entry: properties(entry),
  snapshot: snapshot {.*, chunks_done: null, chunk_starts: null},
  look: look {.captured_at, .etag, .last_modified},
  is_revision: COUNT { (entry)<-[:SNAPSHOT_OF]-() } > 1
} AS row ORDER BY entry.uri
