// The claims that fill each slot with another answer, the believed before the quarantined.
UNWIND $answers AS given
MATCH (slot:Slot {key: given[0]}) WHERE COUNT { (slot)<-[:FILLS]-() } > 1
WITH given, COLLECT {
  MATCH (slot)<-[other:FILLS]-(claim) WHERE (other.answer <> given[1] OR given[1] = '')
    AND {{contending(claim)}}
  WITH claim LIMIT 10 * $limit
  RETURN claim.id ORDER BY claim.status LIMIT $limit
} AS ids
WHERE ids <> []
RETURN collect([given, ids]) AS rows
