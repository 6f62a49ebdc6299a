// A triple that came meanwhile stays, and so does an earlier one where none is found now.
// One that is replaced goes onto a closed loop, for as-of reads.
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
  FOREACH (_ IN CASE WHEN claim.predicate IS NULL THEN [] ELSE [1] END |
    CREATE (claim)-[:WAS_STRUCTURED {
      predicate: claim.predicate, object_text: claim.object_text, object_date: claim.object_date,
      object_number: claim.object_number, object_unit: claim.object_unit,
      since: coalesce(claim.triple_since, claim.asserted_at), until: $at
    }]->(claim)
  )
  SET claim += triple, claim.triple_since = $at, claim.conflicts_checked = false
}
RETURN [claim.id, claim.visibility, is_new] AS row
