// `seen` tells an exhausted index from a filter that let few through.
MATCH (particle:Particle)
SEARCH particle IN (
  VECTOR INDEX particle_embedding FOR $vector
  WHERE particle.visibility IN $labels AND particle.searchable IN $searchable
    AND particle.believed_from <= $at AND particle.believed_until > $believed_past
    AND particle.holds_from <= $begun_by AND particle.holds_until > $unexpired_at
  LIMIT $fetch
)
WITH collect(particle) AS found
RETURN {{eligible_among(found)}} AS nomination
