MATCH (claim:Particle) USING INDEX claim:Particle(conflicts_checked)
WHERE claim.conflicts_checked = false AND {{believed(claim)}} AND {{particle_known(claim)}}
RETURN count(claim) AS total
