UNWIND $ids AS id
MATCH (subject:Subject {id: id})
CALL (subject) {
  MATCH (subject)<-[link:ABOUT|WAS_ABOUT]-(particle)
  WHERE {{open(link)}} AND {{has_status(particle)}} AND {{particle_in_view(particle)}}
    AND {{after_cursor(particle)}}
  WITH particle ORDER BY particle.asserted_at DESC, particle.id DESC LIMIT $limit
  RETURN collect({{particle(particle)}}) AS particles
}
RETURN [id, particles] AS row
