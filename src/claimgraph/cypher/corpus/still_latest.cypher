UNWIND $snapshot_ids AS id
MATCH (snapshot:Snapshot {id: id})-[:SNAPSHOT_OF]->(entry)
WHERE entry.retracted_at IS NULL AND snapshot = {{latest_snapshot(entry)}}
RETURN id
