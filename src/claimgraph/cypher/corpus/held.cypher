// The entries, under any label, that have one of these identities or once had one of these hashes.
CALL () {
  UNWIND $key_prefixes AS prefix
  MATCH (entry:CorpusEntry) USING INDEX entry:CorpusEntry(key) WHERE entry.key STARTS WITH prefix
  RETURN entry
  UNION
  UNWIND $hashes AS hash
  MATCH (same:Snapshot) USING INDEX same:Snapshot(content_hash)
  WHERE same.content_hash = hash AND same.markup IS NOT NULL
  MATCH (same)-[:SNAPSHOT_OF]->(entry)
  RETURN entry
}
WITH entry, {{latest_snapshot(entry)}} AS snapshot ORDER BY entry.created_at
RETURN [properties(entry), snapshot {.*, chunks_done: null, chunk_starts: null}] AS row
