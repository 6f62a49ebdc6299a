UNWIND $snapshot_ids AS id
MATCH (:Snapshot {id: id})<-[evidence:EXTRACTED_FROM|WAS_EXTRACTED_FROM]-(claim)
WHERE {{open(evidence)}} AND {{believed(claim)}} AND {{particle_in_view(claim)}}
WITH id, collect(DISTINCT claim.id) AS claim_ids
RETURN [id, coll.sort(claim_ids)] AS row
