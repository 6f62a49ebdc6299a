// What the events after `$from`, up to the view's instant, did to beliefs.
CALL () {
  MATCH (event:Event) WHERE $from < event.at <= $at
  MATCH (event)-[change:TOUCHED]->(particle:Particle) WHERE change.status IS NOT NULL
  RETURN particle, event.at AS at, CASE
    WHEN change.status = 'ACTIVE' THEN 'learned'
    WHEN event.at IN particle.lapses
      OR particle.believed_from < event.at = particle.believed_until THEN 'retired'
  END AS kind
  UNION ALL
  MATCH (pair:Particle) USING INDEX pair:Particle(wordings)
  WHERE pair.wordings IS NOT NULL AND $from < pair.asserted_at <= $at AND {{particle_in_view(pair)}}
  MATCH (pair)-[:INVOLVES]->(particle)
  RETURN particle, pair.asserted_at AS at, 'disputed' AS kind
  UNION ALL
  MATCH (held)-[stance:DISPUTES|WAS_DISPUTES]->(particle)
  WHERE $from < stance.since <= $at AND held.visibility IN $labels
  RETURN particle, stance.since AS at, 'disputed' AS kind
}
WITH kind, particle, min(at) AS at
WHERE kind IS NOT NULL AND {{particle_in_view(particle)}} AND {{about_the_subject(particle)}}
WITH kind, particle ORDER BY at, particle.content
WITH kind, collect(particle.id) AS ids
RETURN [kind, size(ids), ids[..$limit]] AS row
