CALL () {
  UNWIND $subjects AS row
  CREATE (:Subject {
    id: row[0], canonical_name: row[1], aliases: [], created_at: $at, asserted_by: $actor
  })
}
CALL () {
  UNWIND $names AS row
  MATCH (subject:Subject {id: row.subject_id})
  MERGE (name:Name {key: row.key})
  ON CREATE SET name.search_form = row.search_form
  CREATE (subject)-[:NAMED {
    text: row.text, preferred: row.preferred, visibility: row.label, entry_id: row.entry_id,
    since: $at
  }]->(name)
  WITH subject, collect(DISTINCT row.text) AS texts
  WITH subject, [text IN texts WHERE NOT text IN subject.aliases + subject.canonical_name] AS added
  WHERE added <> []
  SET subject.aliases = subject.aliases + added
}
CALL () {
  UNWIND $pins AS row
  MATCH (subject:Subject {id: row.subject_id})
  MERGE (external:ExternalId {key: row.key})
  ON CREATE SET external.namespace = row.namespace, external.id = row.id, external.uri = row.uri
  // The source gave the id itself, so it is certain, though no curator has confirmed it.
  CREATE (subject)-[:IDENTIFIED_BY {
    confidence: 1.0, confirmed: false, visibility: row.label, entry_id: row.entry_id, since: $at
  }]->(external)
}
