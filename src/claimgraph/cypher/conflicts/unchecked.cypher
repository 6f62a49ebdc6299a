MATCH (claim:Particle) USING INDEX claim:Particle(conflicts_checked)
WHERE claim.conflicts_checked = false
RETURN claim.id AS id LIMIT $limit
