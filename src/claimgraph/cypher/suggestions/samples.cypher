// Ids are random, so the lowest are a fair sample, and the same one each time.
UNWIND $ids AS id
MATCH (subject:Subject {id: id})
CALL (subject) {
  MATCH (subject)<-[link:ABOUT|WAS_ABOUT]-(claim)
  WHERE {{open(link)}} AND {{believed(claim)}} AND {{particle_in_view(claim)}}
  WITH claim, link ORDER BY claim.id
  RETURN count(*) AS total, collect({claim: claim, link: link})[..$size] AS sample
}
RETURN collect([id, total, COLLECT {
  UNWIND sample AS row
  WITH row.claim AS claim, row.link AS link
  RETURN [
    claim.id, claim.content, link.mention,
    [(claim)-[beside:ABOUT|WAS_ABOUT]->(other) WHERE other <> subject AND {{open(beside)}}
      | other.id],
    [(claim)-[cited:EXTRACTED_FROM|WAS_EXTRACTED_FROM]->()-[:SNAPSHOT_OF]->(entry)
      WHERE cited.extractor IS NOT NULL AND {{open(cited)}} | entry.id]
  ]
}]) AS rows
