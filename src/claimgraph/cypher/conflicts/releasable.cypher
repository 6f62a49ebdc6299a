// Oldest first, the quarantined claims that no believed claim under their label still contradicts.
UNWIND $ids AS id
MATCH (claim:Particle {id: id, status_reason: 'CONFLICT_PENDING'})
WITH claim, [
  (claim)<-[:INVOLVES]-({status: 'INCONSISTENCY'})-[:INVOLVES]->(rival)
  WHERE rival.visibility = claim.visibility | rival
] AS rivals
WHERE none(rival IN rivals WHERE rival.status = 'ACTIVE')
RETURN [claim.id, [rival IN rivals | rival.id]] AS row ORDER BY claim.asserted_at, claim.content
