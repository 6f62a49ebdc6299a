// The live evidence. A particle that has none shows the evidence that it lost last.
UNWIND $ids AS id
MATCH (particle:Particle {id: id})-[evidence:EXTRACTED_FROM|WAS_EXTRACTED_FROM]->()
WHERE evidence.since <= $at
WITH id, CASE WHEN evidence.until <= $at THEN evidence.until END AS withdrawn_at,
     collect(evidence) AS together
ORDER BY withdrawn_at DESC
WITH id, head(collect([withdrawn_at, together])) AS latest
UNWIND latest[1] AS evidence
WITH id, latest[0] AS withdrawn_at, evidence, endNode(evidence) AS snapshot
MATCH (snapshot)-[:SNAPSHOT_OF]->(entry)
WITH id, withdrawn_at, evidence, snapshot, entry ORDER BY evidence.since, entry.uri, evidence.start
RETURN collect([id, evidence {
  .quote, .start, .end, .confidence, .extractor, .extractor_version, .model, .asserted_by,
  withdrawn_at: toString(withdrawn_at),
  snapshot_id: snapshot.id, text_hash: snapshot.text_hash,
  published_at: toString(coalesce(evidence.published_at, snapshot.content_published_at)),
  author_id: coalesce(evidence.author_id, snapshot.author_id),
  entry: entry {.id, .uri, .source_type, title: snapshot.title, tags: coalesce(entry.tags, [])}
}]) AS rows
