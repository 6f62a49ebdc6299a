MATCH (store:Store {id: 'store'})
SET store.seq = $seq, store.at = $at,
    store.labels = store.labels + [label IN $labels WHERE NOT label IN store.labels]
CREATE (event:Event {
  id: $id, seq: $seq, type: $type, actor: $actor, at: $at, payload: $payload, labels: $labels
})
// Free text is kept off the event, so that it can be erased while the event stays.
FOREACH (text IN $reasons | CREATE (event)-[:EXPLAINED_BY {since: $at}]->(:Reason {text: text}))
CALL (event) {
  UNWIND $particles AS row
  MATCH (particle:Particle {id: row[0]})
  CREATE (event)-[:TOUCHED {
    since: $at, status: row[1], status_reason: row[2], by_way_of: row[3]
  }]->(particle)
}
CALL (event) {
  UNWIND $subjects AS id
  MATCH (subject:Subject {id: id})
  CREATE (event)-[:TOUCHED {since: $at}]->(subject)
}
CALL (event) {
  UNWIND $entries AS id
  MATCH (entry:CorpusEntry {id: id})
  CREATE (event)-[:TOUCHED {since: $at}]->(entry)
}
