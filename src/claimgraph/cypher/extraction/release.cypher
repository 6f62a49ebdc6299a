UNWIND $rows AS row
MATCH (snapshot:Snapshot {id: row.id}) WHERE {{lease_held(snapshot)}}
SET snapshot.extraction_status = row.status, snapshot.extraction_error = row.error,
    snapshot.read_by = CASE WHEN row.status = 'COMPLETE' THEN $read_by END
REMOVE snapshot.lease_owner, snapshot.lease_until
