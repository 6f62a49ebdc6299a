// The best that any live evidence is worth. A test holds this equal to domain/trust.py.
// A particle with no live evidence, such as an inference, falls back on its own confidence.
coalesce(head(COLLECT {
  MATCH (it)-[evidence:EXTRACTED_FROM|WAS_EXTRACTED_FROM]->(cited)-[:SNAPSHOT_OF]->(origin)
  WHERE {{open(evidence)}}
  RETURN max(
    evidence.confidence
    * coalesce($weights[evidence.extractor], 1.0)
    * {{source_rank(evidence) if $ranks else 1.0}}
    * {{recency(evidence)}}
  )
}), it.confidence * coalesce($weights[it.extractor], 1.0))
