// The live evidence. A particle that has none shows the evidence that it lost last.
UNWIND $ids AS id
MATCH (particle:Particle {id: id})
MATCH (particle)-[evidence:EXTRACTED_FROM|WAS_EXTRACTED_FROM]->(snapshot)-[:SNAPSHOT_OF]->(entry)
WHERE evidence.since <= $at AND ({{open(evidence)}} OR evidence.until = particle.retired_at)
WITH id, evidence, snapshot, entry ORDER BY evidence.since, entry.uri, evidence.start
RETURN collect([id, evidence {
  .quote, .start, .end, .confidence, .extractor, .extractor_version, .model, .asserted_by,
  withdrawn_at: CASE WHEN evidence.until <= $at THEN toString(evidence.until) END,
  snapshot_id: snapshot.id,
  published_at: toString(coalesce(evidence.published_at, snapshot.content_published_at)),
  author_id: coalesce(evidence.author_id, snapshot.author_id),
  entry: entry {.id, .uri, .source_type, title: snapshot.title}
}]) AS rows
