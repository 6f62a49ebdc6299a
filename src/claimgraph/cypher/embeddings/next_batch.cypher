MATCH (particle:Particle) WHERE particle.id > $after AND particle.particle_type <> 'CONFLICT'
RETURN [particle.id, particle.content] AS row
ORDER BY particle.id LIMIT $limit
