UNWIND $ids AS id
MATCH (claim:Particle {id: id}) WHERE claim.uncertainty_nature <> 'ALEATORY'
SET claim.uncertainty_nature = 'ALEATORY', claim.aleatory_since = $at
RETURN [id, claim.visibility] AS row
