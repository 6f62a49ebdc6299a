// What extracting the corpus again would not bring back.
CALL () {
  MATCH (claim:Particle {status: 'ACTIVE'})
  RETURN count(claim) AS claims, count(CASE WHEN NOT EXISTS {
    (claim)-[:EXTRACTED_FROM]->(snapshot)
    WHERE snapshot.text_hash IS NOT NULL AND NOT {{rebuilding_text(snapshot)}} IN $lost
  } THEN 1 END) AS irreplaceable
}
RETURN {
  claims: claims,
  irreplaceable_claims: irreplaceable,
  subjects: COUNT { MATCH (subject:Subject) WHERE subject.retired_at IS NULL },
  decisions: COUNT {
    MATCH (event:Event) WHERE event.type IN $decisions AND EXISTS {
      (event)-[:TOUCHED]->(:Particle|Subject)
    }
  }
} AS losses
