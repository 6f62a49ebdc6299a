MATCH (particle:Particle)
WITH collect(particle) AS found
RETURN {{best_among(found)}} AS rows
