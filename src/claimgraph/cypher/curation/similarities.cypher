// How near a new claim is to the nearest of each subject's claims. A hub is sampled.
UNWIND $rows AS row
UNWIND row.subject_ids AS id
MATCH (subject:Subject {id: id})
CALL (subject, row) {
  MATCH (subject)<-[:ABOUT]-(claim) WHERE claim.visibility IN row.labels AND claim.status = 'ACTIVE'
  WITH claim LIMIT 200
  RETURN max(2 * vector.similarity.cosine(claim.embedding, row.vector) - 1) AS nearest
}
WITH row, id, nearest WHERE nearest IS NOT NULL
RETURN [row.place, id, nearest] AS similarity
