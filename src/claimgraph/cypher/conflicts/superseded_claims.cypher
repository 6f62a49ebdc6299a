// The believed claims of documents that others replace, each with all of those others.
MATCH (newer:CorpusEntry)-[:SUPERSEDES]->+(older:CorpusEntry) WHERE older.visibility IN $labels
WITH older, collect(DISTINCT newer.id) AS newer_ids
RETURN [older.id, newer_ids, COLLECT {
  MATCH (older)<-[:SNAPSHOT_OF]-()<-[:EXTRACTED_FROM]-(claim {status: 'ACTIVE'})
  RETURN DISTINCT claim.id
}] AS row
