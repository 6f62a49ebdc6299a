// Taking a claim puts it off for a while, so that no two runs pay to judge it.
MATCH (claim:Particle) USING INDEX claim:Particle(awaits_judge) WHERE claim.awaits_judge <= $at
WITH claim LIMIT $limit
SET claim.awaits_judge = $at + duration({seconds: $seconds})
RETURN claim.id AS id
