// An unchanged chunk supports the same claims in the new snapshot, at its new place.
UNWIND $rows AS row
MATCH (snapshot:Snapshot {id: row.snapshot_id})
MATCH (:Snapshot {id: row.earlier_id})<-[old:EXTRACTED_FROM]-(particle {status: 'ACTIVE'})
WHERE row.earlier_start <= old.start AND old.end <= row.earlier_start + row.length
WITH row, snapshot, particle, properties(old) AS fields, row.start - row.earlier_start AS shift
CREATE (particle)-[evidence:EXTRACTED_FROM]->(snapshot)
SET evidence = fields
SET evidence += {
  start: fields.start + shift, end: fields.end + shift, chunk_hash: row.chunk_hash, since: $at
}
RETURN count(*) AS carried
