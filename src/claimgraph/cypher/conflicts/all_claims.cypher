MATCH (claim:Particle) USING INDEX claim:Particle(asserted_at)
WHERE claim.asserted_at <= $at AND claim.searchable AND claim.visibility IN $labels
  AND ({{believed(claim)}} OR claim.status_reason = 'CONFLICT_PENDING')
WITH claim ORDER BY claim.asserted_at DESC
RETURN collect(claim.id) AS ids
