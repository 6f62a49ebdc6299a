// Times go out as text, which is several times as quick to read as the driver's own types.
it {
  .id, .content, .particle_type, .visibility, .confidence, .calibration_source,
  .uncertainty_nature, .assertion_modality, .polarity, .scope, .asserted_by, .properties,
  .conflicts_checked, .schema_version,
  tags: coalesce(it.tags[..size(it.tags) - size([
    since IN coalesce(it.late_tags_since, []) WHERE since > $at
  ])], []),
  standing: [state IN [{{standing(it)}}] | [state.status, state.status_reason]][0],
  effective_confidence: {{effective_confidence(it)}},
  asserted_at: toString(it.asserted_at),
  retired_at: CASE WHEN it.retired_at <= $at THEN toString(it.retired_at) END,
  valid_from: toString(it.valid_from),
  valid_until: toString(it.valid_until),
  triple: CASE WHEN it.predicate IS NOT NULL AND coalesce(it.triple_since <= $at, true) THEN it {
    .predicate, .object_text, .object_number, .object_unit, object_date: toString(it.object_date)
  } END,
  premise_ids: [(it)-[:DERIVED_FROM]->(premise) | premise.id]
}
