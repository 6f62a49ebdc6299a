// Taking the lease away stops a worker from committing claims of the old version.
UNWIND $entry_ids AS id
MATCH (:CorpusEntry {id: id})<-[:SNAPSHOT_OF]-(snapshot)
WHERE snapshot.extraction_status IN ['PENDING', 'IN_PROGRESS', 'FAILED']
SET snapshot.extraction_status = 'OVERTAKEN'
REMOVE snapshot.lease_owner, snapshot.lease_until
