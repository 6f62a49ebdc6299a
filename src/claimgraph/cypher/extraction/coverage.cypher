MATCH (claim:Particle {status: 'ACTIVE', particle_type: 'CLAIM'}) WHERE claim.visibility IN $labels
WITH count(claim) AS claims, count(claim.predicate) AS with_triple,
     count(CASE WHEN claim.predicate IS NULL AND size({{said_of(claim)}}) <> 1 THEN 1 END) AS without
RETURN {claims: claims, with_triple: with_triple, without_subject: without} AS coverage
