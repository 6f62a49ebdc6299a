UNWIND $ids AS id
MATCH (particle:Particle {id: id})
RETURN collect([id, {{statement(particle)}}]) AS rows
