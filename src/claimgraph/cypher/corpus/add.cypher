CALL () {
  UNWIND $entries AS fields
  CREATE (entry:CorpusEntry)
  SET entry = fields, entry.created_at = $at
}
CALL () {
  UNWIND $snapshots AS row
  MATCH (entry:CorpusEntry {id: row.entry_id})
  CREATE (snapshot:Snapshot)-[:SNAPSHOT_OF {since: $at}]->(entry)
  SET snapshot = row.fields, snapshot.captured_at = $at
}
