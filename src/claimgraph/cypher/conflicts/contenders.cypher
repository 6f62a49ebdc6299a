UNWIND $ids AS id
MATCH (claim:Particle {id: id}) WHERE {{contending(claim)}}
RETURN collect([
  claim.id, claim.visibility, claim.content_key, toString(claim.asserted_at),
  claim.status <> 'ACTIVE', claim.assertion_modality, claim.uncertainty_nature,
  {{statement(claim)}},
  [(claim)-[evidence:EXTRACTED_FROM]->()-[:SNAPSHOT_OF]->(entry)
    | CASE WHEN evidence.extractor IS NOT NULL THEN [entry.id, evidence.author_id] END],
  coll.min([(claim)-[stance:ENDORSES|DISPUTES]->() | stance.holder]),
  [(claim)-[:CO_EVIDENTIAL]-(same) | same.id],
  [(claim)<-[:INVOLVES]-(pair {status: 'INCONSISTENCY'})-[:INVOLVES]->(rival)
    | [rival.id, pair.id, pair.judge]]
]) AS rows
