// Times go out as text, which is several times as quick to read as the driver's own types.
it {
  .id, .content, .particle_type, .visibility, .confidence, .calibration_source,
  .assertion_modality, .polarity, .scope, .asserted_by, .properties,
  .conflicts_checked, .schema_version, .extractor, .context_fingerprint,
  uncertainty_nature: {{uncertainty(it)}},
  tags: coll.sort({{tags(it)}}),
  standing: [state IN [{{standing(it)}}] | [state.status, state.status_reason]][0],
  effective_confidence: {{effective_confidence(it)}},
  asserted_at: toString(it.asserted_at),
  retired_at: toString(CASE WHEN it.retired_at <= $at THEN it.retired_at ELSE [
    turns IN [[turn IN it.lapses WHERE turn <= $at]] WHERE size(turns) % 2 = 1 | turns[-1]
  ][0] END),
  valid_from: toString(it.valid_from),
  valid_until: toString(it.valid_until),
  triple: {{triple(it)}},
  premise_ids: [(it)-[:DERIVED_FROM]->(premise) | premise.id]
}
