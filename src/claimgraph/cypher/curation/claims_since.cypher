// The believed claims that have come to a subject since an instant.
MATCH (:Subject {id: $subject_id})<-[:ABOUT]-(particle)
WHERE particle.asserted_at > $since AND {{believed(particle)}} AND {{particle_in_view(particle)}}
RETURN particle.id AS id ORDER BY particle.asserted_at, particle.id
