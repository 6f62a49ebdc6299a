// Only documents have handles, so this does not read the entries of assertions.
MATCH (entry:CorpusEntry) WHERE entry.handles IS NOT NULL
  AND any(folder IN $folders WHERE entry.uri STARTS WITH folder)
WITH entry, {{latest_snapshot(entry)}} AS snapshot ORDER BY entry.uri
RETURN [properties(entry), snapshot {.*, chunks_done: null, chunk_starts: null}] AS row
