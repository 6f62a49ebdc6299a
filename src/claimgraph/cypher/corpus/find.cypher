// An entry's id stands for its latest snapshot.
CALL () {
  MATCH (entry:CorpusEntry) WHERE entry.id STARTS WITH $prefix
  RETURN entry, {{latest_snapshot(entry)}} AS snapshot
  UNION
  MATCH (snapshot:Snapshot) WHERE snapshot.id STARTS WITH $prefix
  MATCH (snapshot)-[:SNAPSHOT_OF]->(entry)
  RETURN entry, snapshot
}
WITH entry, snapshot WHERE entry.visibility IN $labels AND snapshot.captured_at <= $at
RETURN [properties(entry), snapshot {.*, chunks_done: null, chunk_starts: null}] AS row
LIMIT $limit
