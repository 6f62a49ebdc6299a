// Forgets what has been extracted, and makes pending each version that stands: the latest, and for
// a STABLE source the earlier ones too. Assertions and definitions have nothing to extract.
UNWIND $entry_ids AS id
MATCH (entry:CorpusEntry {id: id})<-[:SNAPSHOT_OF]-(snapshot) WHERE entry.retracted_at IS NULL
REMOVE snapshot.chunks_done, snapshot.chunk_starts, snapshot.lease_owner, snapshot.lease_until
WITH entry, snapshot ORDER BY snapshot.captured_at
WITH entry, collect(snapshot) AS versions
UNWIND versions AS snapshot
WITH entry, versions, snapshot
WHERE snapshot.markup IS NOT NULL AND NOT coalesce(snapshot.defines, false) AND (
  snapshot = versions[-1]
  OR (entry.mutability = 'STABLE' AND snapshot.extraction_status <> 'OVERTAKEN'
      AND none(later IN versions WHERE coalesce(later.reindexes = snapshot.id, false)))
)
SET snapshot.extraction_status = 'PENDING'
REMOVE snapshot.extraction_error, snapshot.read_by
RETURN count(DISTINCT entry) AS entries
