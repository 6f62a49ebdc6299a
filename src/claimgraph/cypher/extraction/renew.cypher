// Returns the snapshots that the worker still holds.
UNWIND $snapshot_ids AS id
MATCH (snapshot:Snapshot {id: id}) WHERE {{lease_held(snapshot)}}
SET snapshot.lease_until = $at + duration({seconds: $seconds})
RETURN id
