UNWIND $rows AS row
MATCH (snapshot:Snapshot {id: row.id}) WHERE {{lease_held(snapshot)}}
SET snapshot.extraction_status = row.status, snapshot.extraction_error = row.error
REMOVE snapshot.lease_owner, snapshot.lease_until
