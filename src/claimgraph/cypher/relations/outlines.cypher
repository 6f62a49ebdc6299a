MATCH (claim:Particle) WHERE claim.id STARTS WITH $prefix AND {{comparable(claim)}}
RETURN collect({{outline(claim)}}) AS rows
