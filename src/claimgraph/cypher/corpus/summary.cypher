// What these entries have taught: how much, about what, and the best-supported claims.
UNWIND $entry_ids AS id
MATCH (:CorpusEntry {id: id})<-[:SNAPSHOT_OF]-()<-[support:EXTRACTED_FROM|WAS_EXTRACTED_FROM]-(claim)
WHERE {{open(support)}} AND {{believed(claim)}} AND {{particle_in_view(claim)}}
WITH claim, count(DISTINCT id) AS sources
WITH claim, sources, [(claim)-[link:ABOUT|WAS_ABOUT]->(s) WHERE {{open(link)}} | s.id] AS about
ORDER BY sources DESC, about = [], claim.confidence DESC, claim.content_key
WITH collect([claim.id, about, claim.searchable]) AS claims
CALL (claims) {
  UNWIND claims AS claim
  UNWIND claim[1] AS subject_id
  WITH subject_id, count(*) AS weight ORDER BY weight DESC, subject_id
  RETURN collect([subject_id, weight]) AS subjects
}
RETURN {
  claims: size(claims),
  subjects: size(subjects),
  top_claims: [claim IN claims WHERE claim[2] | claim[0]][..$limit],
  top_subjects: subjects[..$limit]
} AS summary
