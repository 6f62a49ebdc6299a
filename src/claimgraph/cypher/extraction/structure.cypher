// A triple that came meanwhile stays, and so does an earlier one where none is found now.
UNWIND $rows AS row
MATCH (claim:Particle {id: row.id, status: 'ACTIVE'})
WHERE CASE
  WHEN $version IS NULL THEN claim.predicate IS NULL AND claim.structurizer IS NULL
  ELSE claim.structurizer_version = $version
END
SET claim.structurizer = $present[0], claim.structurizer_version = $present[1]
WITH claim, row.triple AS triple, row.triple IS NOT NULL AND any(key IN keys(row.triple)
  WHERE NOT coalesce(claim[key] = row.triple[key], claim[key] IS NULL AND row.triple[key] IS NULL)
) AS is_new
CALL (claim, triple, is_new) {
  WITH claim, triple WHERE is_new
  SET claim += triple, claim.triple_since = $at, claim.conflicts_checked = false
}
RETURN [claim.id, claim.visibility, is_new] AS row
