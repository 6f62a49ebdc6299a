// Most slots hold one claim, and are left out. Believed claims go before quarantined ones.
UNWIND $keys AS key
MATCH (slot:Slot {key: key}) WHERE COUNT { (slot)<-[:FILLS]-() } > 1
RETURN [key, COLLECT {
  MATCH (slot)<-[:FILLS]-(claim {status: 'ACTIVE'}) RETURN claim.id AS id LIMIT $limit
  UNION ALL
  MATCH (slot)<-[:FILLS]-(claim {status_reason: 'CONFLICT_PENDING'})
  RETURN claim.id AS id LIMIT $limit
}] AS row
