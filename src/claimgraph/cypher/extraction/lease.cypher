// A lease can be taken over once it has expired, or from a worker known to be dead.
MATCH (snapshot:Snapshot {id: $snapshot_id})-[:SNAPSHOT_OF]->(entry)
WITH snapshot, entry,
     snapshot.extraction_status IN ['PENDING', 'FAILED']
     OR (snapshot.extraction_status = 'IN_PROGRESS'
         AND (snapshot.lease_until < $at OR snapshot.lease_owner IN $dead)) AS free
CALL (snapshot, free) {
  WITH snapshot WHERE free
  SET snapshot.extraction_status = 'IN_PROGRESS', snapshot.lease_owner = $worker,
      snapshot.lease_until = $at + duration({seconds: $seconds})
  REMOVE snapshot.extraction_error
}
RETURN {
  holder: snapshot.lease_owner, versions: {{chunks_done(entry)}},
  was_cited: EXISTS { (entry)<-[:SNAPSHOT_OF]-()<-[:EXTRACTED_FROM|WAS_EXTRACTED_FROM]-() }
} AS lease
