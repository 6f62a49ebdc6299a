MATCH (entry:CorpusEntry) USING INDEX entry:CorpusEntry(created_at)
WHERE entry.created_at <= $after_key AND (entry.created_at < $after_key OR entry.id < $after_id)
  AND entry.visibility IN $labels AND ($source_type IS NULL OR entry.source_type = $source_type)
WITH entry ORDER BY entry.created_at DESC, entry.id DESC LIMIT $limit
WITH entry, {{latest_snapshot(entry)}} AS snapshot
RETURN collect(entry {
  .source_type, .mutability, .fetch_policy, .visibility, .deposited_by,
  entry_id: entry.id, uri_r: entry.uri, tags: coalesce(entry.tags, []),
  created_at: toString(entry.created_at),
  retracted_at: toString([
    turns IN [[turn IN entry.retractions WHERE turn <= $at]] WHERE size(turns) % 2 = 1 | turns[-1]
  ][0]),
  supersedes: [(entry)-[link:SUPERSEDES|WAS_SUPERSEDES]->(older) WHERE {{open(link)}} | older.id],
  snapshot_id: snapshot.id, title: snapshot.title,
  content_published_at: toString(snapshot.content_published_at),
  extraction_status: CASE WHEN snapshot.extraction_status = 'WITHDRAWN' AND entry.retracted_at > $at
    THEN 'PENDING' ELSE snapshot.extraction_status END,
  extraction_error: snapshot.extraction_error,
  particle_count: COUNT {
    MATCH (entry)<-[:SNAPSHOT_OF]-()<-[support:EXTRACTED_FROM|WAS_EXTRACTED_FROM]-(claim)
    WHERE {{open(support)}} AND {{believed(claim)}} AND {{particle_in_view(claim)}}
    RETURN DISTINCT claim
  }
}) AS rows
