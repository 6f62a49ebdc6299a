UNWIND $ids AS id
MATCH (particle:Particle {id: id, status: 'ACTIVE'})
RETURN particle.id AS id
