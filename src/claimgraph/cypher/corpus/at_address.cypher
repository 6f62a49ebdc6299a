// With those that cite a fragment of it. A URI can be too long for an index, so this scans.
MATCH (entry:CorpusEntry)
WHERE (entry.uri = $uri OR entry.uri STARTS WITH $uri + '#') AND entry.visibility IN $labels
WITH entry, {{latest_snapshot(entry)}} AS snapshot WHERE snapshot IS NOT NULL
RETURN [properties(entry), snapshot {.*, chunks_done: null, chunk_starts: null}] AS row
ORDER BY entry.created_at, entry.id
