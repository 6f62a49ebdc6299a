UNWIND $ids AS id
MATCH (claim:Particle {id: id})
REMOVE claim.awaits_judge
