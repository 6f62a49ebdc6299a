{{claims_in_scope(claim)}}
RETURN collect([claim.id, {{effective_confidence(claim)}}]) AS rows
