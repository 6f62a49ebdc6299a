MATCH (particle:Particle) WHERE particle.context_fingerprint STARTS WITH $prefix
  AND {{particle_in_view(particle)}}
WITH particle ORDER BY particle.asserted_at, particle.content, particle.id
WITH collect(particle.id) AS ids
RETURN [size(ids), ids[..$limit]] AS row
