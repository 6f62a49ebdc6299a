// The best that any live evidence is worth. A test holds this equal to domain/trust.py.
// A particle with no live evidence, such as an inference, falls back on its own confidence.
coalesce(head(COLLECT {
  MATCH (it)-[evidence:EXTRACTED_FROM|WAS_EXTRACTED_FROM]->(cited)-[:SNAPSHOT_OF]->(origin)
  WHERE {{open(evidence)}}
  WITH evidence, $decay[origin.source_type] AS decay,
       ($now.epochMillis - coalesce(evidence.published_at, cited.content_published_at).epochMillis)
       / 86400000.0 AS age_days
  RETURN max(
    evidence.confidence
    * coalesce($weights[evidence.extractor], 1.0)
    * CASE WHEN decay IS NOT NULL AND age_days > 0
        THEN coll.max([decay.floor, 0.5 ^ (age_days / decay.half_life_days)])
        ELSE 1.0 END
  )
}), it.confidence * coalesce($weights[it.extractor], 1.0))
