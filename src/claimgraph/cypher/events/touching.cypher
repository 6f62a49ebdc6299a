// The events that touched all of these records.
UNWIND $ids AS id
CALL (id) {
  MATCH (record:Particle {id: id}) RETURN record
  UNION
  MATCH (record:Subject {id: id}) RETURN record
  UNION
  MATCH (record:CorpusEntry {id: id}) RETURN record
}
MATCH (record)<-[:TOUCHED]-(event)
WHERE {{event_in_view(event)}} AND ($type IS NULL OR event.type = $type)
WITH event, count(DISTINCT record) AS touched WHERE touched = size($ids)
WITH event ORDER BY event.seq DESC LIMIT $limit
RETURN {{event(event)}} AS event
