// Each source with what extracted those of its active claims that a reindex would replace.
WITH $entry_ids AS ids
UNWIND {{documents(ids)}} AS entry
WITH entry, {{latest_snapshot(entry)}} AS snapshot WHERE snapshot IS NOT NULL
WITH entry, snapshot, [
  (entry)<-[:SNAPSHOT_OF]-(version)
  WHERE entry.mutability <> 'STABLE' OR version.id IN [snapshot.id, snapshot.reindexes] | version
] AS versions
RETURN {
  entry: properties(entry),
  snapshot: snapshot {.*, chunks_done: null, chunk_starts: null},
  tellings: COLLECT {
    UNWIND versions AS version
    MATCH (version)<-[evidence:EXTRACTED_FROM]-({status: 'ACTIVE'})
    WHERE evidence.extractor IS NOT NULL
    RETURN DISTINCT [evidence.extractor, evidence.extractor_version, evidence.model]
  },
  claims: COUNT {
    UNWIND versions AS version
    MATCH (version)<-[:EXTRACTED_FROM]-(claim {status: 'ACTIVE'})
    RETURN DISTINCT claim
  },
  is_barren: none(version IN versions WHERE EXISTS { (version)<-[:EXTRACTED_FROM]-() })
} AS row ORDER BY entry.created_at, entry.uri
