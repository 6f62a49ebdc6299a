// The one way back to ACTIVE. `lapses` keeps the time away, for as-of reads.
UNWIND $pairs AS ids
MATCH (survivor:Particle {id: ids[0]})-[merge:SUPERSEDES]->(copy:Particle {id: ids[1]})
WHERE copy.status_reason = 'DUPLICATE_MERGED'
SET copy.lapses = coalesce(copy.lapses, []) + [copy.retired_at, $at]
SET copy += {
  status: 'ACTIVE', status_reason: null, status_since: $at, retired_at: null,
  believed_until: $end, conflicts_checked: false
}
CREATE (survivor)-[closed:WAS_SUPERSEDES]->(copy)
SET closed = properties(merge), closed.until = $at
DELETE merge
WITH survivor, copy
CALL (survivor, copy) {
  MATCH (survivor)-[lent:EXTRACTED_FROM]->(snapshot) WHERE lent.lent_by[-1] = copy.id
  // If the source has a new version, only the survivor's evidence was carried into it.
  CALL (copy, lent, snapshot) {
    FILTER NOT EXISTS {
      (copy)-[own:EXTRACTED_FROM]->(snapshot) WHERE {{telling(own)}} = {{telling(lent)}}
    }
    CREATE (copy)-[returned:EXTRACTED_FROM]->(snapshot)
    SET returned = lent {.*, since: $at, lent_by: nullIf(lent.lent_by[..-1], [])}
  }
  CREATE (survivor)-[closed:WAS_EXTRACTED_FROM]->(snapshot)
  SET closed = properties(lent), closed.until = $at
  DELETE lent
}
RETURN [survivor.id, copy.id, copy.visibility, [
  (survivor)-[lent:ABOUT|ALSO_ABOUT]->(subject) WHERE lent.lent_by[-1] = copy.id | subject.id
]] AS row
