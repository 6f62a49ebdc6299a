MATCH (claim:Particle)
WHERE claim.particle_type <> 'CONFLICT' AND {{particle_in_view(claim)}}
WITH {{standing(claim)}} AS standing
WITH standing.status AS status, standing.status_reason AS reason, count(*) AS total
RETURN [status, reason, total] AS row
