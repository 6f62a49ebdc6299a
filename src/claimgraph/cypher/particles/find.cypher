MATCH (particle:Particle) WHERE particle.id STARTS WITH $prefix AND {{particle_in_view(particle)}}
RETURN particle.id AS id LIMIT $limit
