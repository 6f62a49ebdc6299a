MATCH (particle:Particle) USING INDEX particle:Particle(asserted_at)
WHERE {{after_cursor(particle)}} AND {{has_status(particle)}} AND {{particle_in_view(particle)}}
WITH particle ORDER BY particle.asserted_at DESC, particle.id DESC LIMIT $limit
RETURN collect({{particle(particle)}}) AS rows
