// The subjects with enough active claims, those with most first. Stored counts rule out the rest.
MATCH (subject:Subject)
WHERE COUNT { (subject)<-[:ABOUT]-() } + COUNT { (subject)<-[:WAS_ABOUT]-() } >= $fewest
WITH subject, COUNT {
  (subject)<-[link:ABOUT|WAS_ABOUT]-(claim)
  WHERE {{open(link)}} AND {{believed(claim)}} AND {{particle_in_view(claim)}}
} AS total
WHERE total >= $fewest AND {{subject_in_view(subject)}}
WITH subject.id AS id, total ORDER BY total DESC, id
RETURN collect([id, total]) AS rows
