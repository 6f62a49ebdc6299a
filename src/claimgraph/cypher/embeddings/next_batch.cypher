MATCH (particle:Particle) WHERE particle.id > $after
RETURN [particle.id, particle.content] AS row
ORDER BY particle.id LIMIT $limit
