// The entries with these ids, or for null all that are not those of assertions.
COLLECT {
  UNWIND coalesce(it, []) AS wanted
  MATCH (document:CorpusEntry {id: wanted}) WHERE document.visibility IN $labels
  RETURN document
  UNION
  MATCH (document:CorpusEntry) WHERE document.handles IS NOT NULL AND it IS NULL
    AND document.visibility IN $labels
  RETURN document
}
