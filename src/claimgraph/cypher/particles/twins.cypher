// The particles with these wordings that a new claim could turn out to be.
UNWIND $content_keys AS key
MATCH (particle:Particle) USING INDEX particle:Particle(content_key)
WHERE particle.content_key = key AND (
  particle.status = 'ACTIVE'
  OR particle.status_reason IN ['EXPLICIT_RETRACTION', 'EXPLICIT_SUPERSESSION']
  OR particle.status_reason IN ['CONFLICT_PENDING', 'VALIDITY_EXPIRED']
  OR {{overruled(particle)}}
)
WITH particle ORDER BY particle.asserted_at
RETURN particle {
  .id, .content_key, .visibility, .status, .status_reason, .assertion_modality, .polarity, .scope,
  .valid_from, .valid_until, .properties,
  uncertainty_nature: CASE WHEN particle.aleatory_since IS NULL THEN particle.uncertainty_nature
    ELSE 'EPISTEMIC' END,
  mentions: [(particle)-[link:ABOUT]->(subject) | [subject.id, link.mention]],
  premise_ids: [(particle)-[:DERIVED_FROM]->(premise) | premise.id],
  entries: COLLECT {
    MATCH (particle)-[cited:EXTRACTED_FROM|WAS_EXTRACTED_FROM]->()-[:SNAPSHOT_OF]->(entry)
    WHERE entry.id IN $entry_ids AND (cited.lent_by IS NULL OR cited.until IS NULL)
    WITH entry, collect(DISTINCT cited.subjects_key) AS keys
    RETURN [entry.id, keys]
  },
  retracted_chunks: CASE WHEN particle.status = 'RETRACTED'
    THEN [(particle)-[cited:EXTRACTED_FROM|WAS_EXTRACTED_FROM]->() | cited.chunk_hash] ELSE [] END
} AS twin
