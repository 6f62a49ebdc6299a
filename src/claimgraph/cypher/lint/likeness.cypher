// The claim of each subject that is nearest to a vector. Neo4j gives a cosine as (1 + cos) / 2.
RETURN [row IN $rows | head(COLLECT {
  MATCH (:Subject {id: row.subject_id})<-[filed:ABOUT|WAS_ABOUT]-(claim)
  WHERE {{open(filed)}} AND {{believed(claim)}} AND {{particle_in_view(claim)}}
  WITH claim.id AS id, 2 * vector.similarity.cosine(claim.embedding, row.vector) - 1 AS cosine
  ORDER BY cosine DESC, id LIMIT 1
  RETURN [id, cosine]
})] AS rows
