MATCH (survivor:Particle)-[merge:SUPERSEDES|WAS_SUPERSEDES]->(copy:Particle)
WHERE merge.run_id STARTS WITH $run_prefix AND $since <= merge.since <= $until
  AND copy.visibility IN $labels
MATCH (copy)<-[change:TOUCHED]-(event) WHERE change.since = merge.since
WITH event, merge, survivor, copy,
     [(survivor)-[evidence:EXTRACTED_FROM]->() | coalesce(evidence.lent_by[-1], '')] AS lenders,
     [(copy)-[:DERIVED_FROM]->(premise) | premise.status] AS premises
ORDER BY event.seq DESC, copy.id
RETURN {
  event_id: event.id, run_id: merge.run_id, survivor_id: survivor.id, copy_id: copy.id,
  content: copy.content, undone: merge.until IS NOT NULL,
  survivor_merged: coalesce(survivor.status_reason = 'DUPLICATE_MERGED', false),
  survivor_depends: survivor.status = 'ACTIVE' AND lenders <> [] AND NOT '' IN lenders,
  copy_supported: CASE WHEN premises = []
    THEN copy.id IN lenders OR EXISTS { (copy)-[:EXTRACTED_FROM]->() }
    ELSE all(status IN premises WHERE status = 'ACTIVE') END
} AS row
