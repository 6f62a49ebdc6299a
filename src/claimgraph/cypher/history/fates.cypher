// How each particle came to be retired, whether that was before the view's instant or after it.
UNWIND $ids AS id
MATCH (particle:Particle {id: id})<-[change:TOUCHED]-(event)
WHERE change.since = particle.retired_at
WITH particle, event, change, CASE
  WHEN EXISTS { (particle)<-[:SUPERSEDES]-() } THEN [(particle)<-[:SUPERSEDES]-(new) | new]
  // After an edit: of the claims that the new version brought, the most like it, if one is alike.
  WHEN change.status_reason = 'DOCUMENT_SUPERSEDED' THEN COLLECT {
    MATCH (particle)-[:WAS_EXTRACTED_FROM {until: event.at}]->(earlier)-[:SNAPSHOT_OF]->(entry)
    MATCH (entry)<-[:SNAPSHOT_OF]-(later)<-[brought:EXTRACTED_FROM|WAS_EXTRACTED_FROM]-(new)
    WHERE later.captured_at > earlier.captured_at AND brought.since <= event.at
      AND NOT (new)-[:EXTRACTED_FROM|WAS_EXTRACTED_FROM]->(earlier)
    WITH new, 2 * vector.similarity.cosine(new.embedding, particle.embedding) - 1 AS cosine
    WHERE cosine >= $alike OR EXISTS { (particle)-[:FILLS]->()<-[:FILLS]-(new) }
    RETURN new ORDER BY cosine DESC LIMIT 1
  }
  ELSE [] END AS successors
RETURN [particle.id, {
  status: change.status, status_reason: change.status_reason, retired_at: toString(event.at),
  event_id: event.id, actor: event.actor,
  reason: CASE WHEN all(label IN event.labels WHERE label IN $labels)
    THEN head([(event)-[:EXPLAINED_BY]->(reason) | reason.text]) END,
  replaced_by: [new IN successors WHERE new.visibility IN $labels | new {.id, .content}]
}] AS row
