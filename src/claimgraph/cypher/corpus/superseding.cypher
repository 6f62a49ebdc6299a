// The entries that declare `supersedes:`, and those that they could mean.
MATCH (newer:CorpusEntry) WHERE newer.handles IS NOT NULL AND newer.supersedes IS NOT NULL
WITH collect(newer) AS declaring
WHERE declaring <> []
WITH declaring, COLLECT {
  UNWIND declaring AS newer UNWIND newer.supersedes AS reference RETURN DISTINCT reference
} AS references
MATCH (entry:CorpusEntry)
WHERE entry.handles IS NOT NULL
  AND (entry IN declaring OR any(handle IN entry.handles WHERE handle IN references))
RETURN properties(entry) AS entry
