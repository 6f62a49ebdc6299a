// Some of each subject's believed claims. The first LIMIT keeps a hub as quick as any other.
UNWIND $ids AS id
MATCH (subject:Subject {id: id})
RETURN [id, COLLECT {
  MATCH (subject)<-[link:ABOUT|WAS_ABOUT]-(claim)
  WHERE {{open(link)}} AND {{believed(claim)}} AND {{particle_in_view(claim)}}
  WITH link, claim LIMIT 200
  RETURN claim.content
  ORDER BY link.role <> 'subject', claim.asserted_at, claim.content LIMIT $limit
}] AS row
