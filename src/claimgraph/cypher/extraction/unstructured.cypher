// Oldest first, so that the claims of one source share a call. With $version, those that it
// annotated, unless it would only be the same model and version again.
MATCH (claim:Particle {status: 'ACTIVE', particle_type: 'CLAIM'})
WHERE claim.visibility IN $labels AND CASE
  WHEN $version IS NULL THEN claim.predicate IS NULL AND claim.structurizer IS NULL
  ELSE claim.structurizer_version = $version
    AND [claim.structurizer, claim.structurizer_version] <> $present
END
WITH claim, {{said_of(claim)}} AS subjects WHERE size(subjects) = 1
WITH claim, subjects ORDER BY claim.asserted_at, claim.id
RETURN collect([claim.id, claim.content, subjects[0]]) AS rows
