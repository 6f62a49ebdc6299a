// The status table has no way back to ACTIVE, so a quarantined claim is stored anew.
UNWIND $pairs AS ids
MATCH (old:Particle {id: ids[0]})
CREATE (new:Particle)
SET new = old {
  .*, id: ids[1], status: 'ACTIVE', status_reason: null, status_since: $at, asserted_at: $at,
  believed_from: $at, believed_until: $end, embedding: null
}
CREATE (new)-[:SUPERSEDES {since: $at}]->(old)
WITH old, new
CALL db.create.setNodeVectorProperty(new, 'embedding', old.embedding)
CALL (old, new) {
  MATCH (old)-[edge:ABOUT|ALSO_ABOUT|EXTRACTED_FROM|DERIVED_FROM|FILLS]->(other)
  CREATE (new)-[copy:$(type(edge))]->(other)
  SET copy = properties(edge), copy.since = $at
}
RETURN [new.id, new.visibility, [
  (old)<-[:INVOLVES]-(pair {status: 'INCONSISTENCY'})-[:INVOLVES]->(rival)
  | pair {.wordings, .clash, .judge, second_id: rival.id}
]] AS row
