UNWIND $ids AS id
MATCH (claim:Particle {id: id}) WHERE {{contending(claim)}}
SET claim.conflicts_checked = false
