// The inferences that rest, however remotely, on a claim that only these sources support.
UNWIND $entry_ids AS id
MATCH (:CorpusEntry {id: id})<-[:SNAPSHOT_OF]-()<-[:EXTRACTED_FROM]-(claim {status: 'ACTIVE'})
WHERE EXISTS { (claim)<-[:DERIVED_FROM]-() }
WITH DISTINCT claim
WHERE NOT EXISTS {
  (claim)-[:EXTRACTED_FROM]->()-[:SNAPSHOT_OF]->(other) WHERE NOT other.id IN $entry_ids
}
MATCH (claim)<-[:DERIVED_FROM*]-(inference)
WITH DISTINCT inference WHERE inference.status = 'ACTIVE' AND inference.visibility IN $labels
RETURN count(inference) AS inferences
