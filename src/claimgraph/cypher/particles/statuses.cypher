MATCH (particle:Particle)
RETURN collect([particle.id, particle.status]) AS rows
