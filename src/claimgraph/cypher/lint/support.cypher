// One pass for all that a claim's evidence and premises can show.
{{claims_in_scope(claim)}}
// For each source that supports it, the share of confidence that its age leaves.
WITH claim, [
  (claim)-[evidence:EXTRACTED_FROM|WAS_EXTRACTED_FROM]->(cited)-[:SNAPSHOT_OF]->(origin)
  WHERE {{open(evidence)}}
  | CASE WHEN $url_decay = [] AND $decay[origin.source_type] IS NULL THEN 1.0
      ELSE {{recency(evidence)}} END
] AS shares
WITH claim, [problem IN CASE
  // A premise that was merged into its duplicate is still believed there.
  WHEN EXISTS { (claim)-[:DERIVED_FROM]->() } THEN [head(COLLECT {
    MATCH (claim)-[:DERIVED_FROM*]->(premise)
    WITH DISTINCT premise
    WHERE NOT {{believed(premise)}}
      AND coalesce(({{standing(premise)}}).status_reason, '') <> 'DUPLICATE_MERGED'
    RETURN ['RETRACTION_CASCADE', premise.id] ORDER BY premise.id LIMIT 1
  })]
  WHEN shares <> [] THEN [
    CASE WHEN coll.max(shares) < $decayed_below THEN ['RECENCY_DECAY', coll.max(shares)] END
  ]
  WHEN EXISTS { (claim)-[lost:EXTRACTED_FROM|WAS_EXTRACTED_FROM]->() WHERE lost.since <= $at }
    THEN [['CORPUS_LINK_INTEGRITY', null]]
  // A snapshot that is destroyed takes its edges with it, but the log shows that there was one.
  ELSE [
    CASE WHEN claim.particle_type = 'CLAIM' THEN ['ORPHAN', null] END,
    CASE WHEN EXISTS {
      (claim)<-[:TOUCHED {status: 'ACTIVE'}]-(event) WHERE event.type IN $sourced_events
    } THEN ['CORPUS_LINK_INTEGRITY', null] END
  ]
END WHERE problem IS NOT NULL] AS problems
RETURN collect({{flagged(claim)}}) AS rows
