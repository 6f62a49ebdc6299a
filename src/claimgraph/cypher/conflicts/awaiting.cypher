MATCH (claim:Particle) USING INDEX claim:Particle(awaits_judge) WHERE claim.awaits_judge = true
RETURN claim.id AS id LIMIT $limit
