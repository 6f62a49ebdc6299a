// Taking the lease away stops a worker from committing claims of the old version.
// Every version of a STABLE source stands, so each is extracted.
UNWIND $entry_ids AS id
MATCH (entry:CorpusEntry {id: id})<-[:SNAPSHOT_OF]-(snapshot)
WHERE entry.mutability <> 'STABLE'
  AND snapshot.extraction_status IN ['PENDING', 'IN_PROGRESS', 'FAILED']
SET snapshot.extraction_status = 'OVERTAKEN'
REMOVE snapshot.lease_owner, snapshot.lease_until
