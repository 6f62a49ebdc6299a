MATCH (particle:Particle) WHERE {{has_status(particle)}} AND {{particle_in_view(particle)}}
RETURN count(particle) AS total
