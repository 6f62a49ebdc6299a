UNWIND $ids AS id
MATCH (claim:Particle {id: id})
SET claim.awaits_judge = CASE WHEN NOT $judged THEN $at END
