// The claims that these entries or subjects have had, and the subjects and entries of those claims.
CALL () {
  UNWIND $entry_ids AS id
  MATCH (:CorpusEntry {id: id})<-[:SNAPSHOT_OF]-()<-[cited:EXTRACTED_FROM|WAS_EXTRACTED_FROM]-(claim)
  WHERE cited.since <= $at
  RETURN claim
  UNION
  UNWIND $subject_ids AS id
  MATCH (:Subject {id: id})<-[filed:ABOUT|WAS_ABOUT]-(claim) WHERE {{open(filed)}}
  RETURN claim
}
WITH claim WHERE {{particle_in_view(claim)}}
WITH collect(claim) AS claims
RETURN [
  [claim IN claims | claim.id],
  COLLECT {
    UNWIND claims AS claim
    MATCH (claim)-[filed:ABOUT|WAS_ABOUT]->(subject) WHERE {{open(filed)}}
    RETURN DISTINCT subject.id
  },
  COLLECT {
    UNWIND claims AS claim
    MATCH (claim)-[cited:EXTRACTED_FROM|WAS_EXTRACTED_FROM]->()-[:SNAPSHOT_OF]->(entry)
    WHERE {{open(cited)}}
    RETURN DISTINCT entry.id
  }
] AS scope
