UNWIND $rows AS row
MATCH (snapshot:Snapshot {id: row.snapshot_id})
CREATE (:Revisit {captured_at: $at, etag: row.etag, last_modified: row.last_modified})
  -[:REFERS_TO {since: $at}]->(snapshot)
