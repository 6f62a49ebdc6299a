MATCH (:Particle {id: $id})
  (()-[step:SEQUENCE_IN|WAS_SEQUENCE_IN]-(next) WHERE {{open(step)}} AND {{particle_known(next)}})*
  (member)
WITH DISTINCT member
MATCH (member)-[step:SEQUENCE_IN|WAS_SEQUENCE_IN]->(next)
WHERE {{open(step)}} AND {{particle_known(next)}}
RETURN collect([member.id, next.id]) AS steps
