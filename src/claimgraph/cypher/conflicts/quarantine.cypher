// Only for claims that this same write has made, which are thus never believed.
UNWIND $ids AS id
MATCH (claim:Particle {id: id, asserted_at: $at})
SET claim.status = 'PROVENANCE_STALE', claim.status_reason = 'CONFLICT_PENDING',
    claim.believed_until = $at
REMOVE claim.awaits_judge
RETURN [id, claim.visibility] AS row
