// The links of these subjects, of those that hold these ids, and of all merged with any of them.
CALL () {
  UNWIND $ids AS id
  MATCH (first:Subject {id: id})
  RETURN first
  UNION
  UNWIND $external_keys AS key
  MATCH (:ExternalId {key: key})<-[:IDENTIFIED_BY]-(first)
  RETURN first
}
MATCH (first)-[:MERGED_INTO]-*(subject)
WITH DISTINCT subject
CALL (subject) {
  MATCH (subject)-[edge]->(other) WHERE edge.until IS NULL
  RETURN edge, other
  UNION ALL
  WITH subject WHERE $with_claims
  MATCH (subject)<-[edge:ABOUT|ALSO_ABOUT]-(other)
  RETURN edge, other
}
RETURN collect([elementId(edge), {{edge(edge)}}, other.visibility, other.status]) AS rows
