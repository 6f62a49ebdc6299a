// A claim that was extracted again but misquoted keeps its old quote, if that is still there.
UNWIND $rows AS row
MATCH (snapshot:Snapshot {id: row.snapshot_id})-[:SNAPSHOT_OF]->(entry)<-[:SNAPSHOT_OF]-(earlier)
MATCH (earlier)<-[old:EXTRACTED_FROM]-(particle {status: 'ACTIVE'})
WHERE particle.content_key IN row.content_keys AND row.text CONTAINS old.quote
  AND NOT EXISTS { (particle)-[:EXTRACTED_FROM]->(snapshot) }
WITH row, snapshot, particle, head(collect(properties(old))) AS fields
WITH row, snapshot, particle, fields, row.start + size(split(row.text, fields.quote)[0]) AS start
CREATE (particle)-[evidence:EXTRACTED_FROM]->(snapshot)
SET evidence = fields
SET evidence += {
  start: start, end: start + fields.end - fields.start, chunk_hash: row.chunk_hash, since: $at
}
RETURN count(*) AS carried
