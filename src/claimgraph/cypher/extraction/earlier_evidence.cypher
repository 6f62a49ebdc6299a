// What the source's withdrawn claims quoted, and what its other claims quote. Those that fell with
// the source count among the others, as it is read again only once it is restored.
MATCH (snapshot:Snapshot {id: $snapshot_id})-[:SNAPSHOT_OF]->(entry)
MATCH (entry)<-[:SNAPSHOT_OF]-(version)<-[cited:EXTRACTED_FROM|WAS_EXTRACTED_FROM]-(claim)
WHERE cited.start IS NOT NULL AND (cited.lent_by IS NULL OR cited.until IS NULL)
WITH snapshot, version, cited, claim, claim.status = 'ACTIVE' AND cited.until IS NULL AS stands,
     coalesce(claim.status_reason IN ['EXPLICIT_RETRACTION', 'EXPLICIT_SUPERSESSION'], false)
       OR {{overruled(claim)}} AS is_withdrawn
WHERE stands OR is_withdrawn OR claim.status_reason = 'SOURCE_RETRACTED'
RETURN collect(cited {
  .start, .end, .quote, particle_id: claim.id, snapshot_id: version.id,
  text_hash: version.text_hash, is_withdrawn: is_withdrawn,
  is_same_text: coalesce(
    version.text_hash = snapshot.text_hash, version.content_hash = snapshot.content_hash
  ),
  is_models: stands AND cited.model IS NOT NULL AND version <> snapshot
}) AS rows
