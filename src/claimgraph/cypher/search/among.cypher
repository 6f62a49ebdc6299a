UNWIND $ids AS id
MATCH (particle:Particle {id: id})
WITH collect(particle) AS found
RETURN {{eligible_among(found)}} AS nomination
