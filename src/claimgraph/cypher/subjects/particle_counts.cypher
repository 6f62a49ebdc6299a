UNWIND $ids AS id
MATCH (subject:Subject {id: id})
RETURN [id, COUNT {
  (subject)<-[link:ABOUT|WAS_ABOUT]-(particle)
  WHERE {{open(link)}} AND {{has_status(particle)}} AND {{particle_in_view(particle)}}
}] AS row
