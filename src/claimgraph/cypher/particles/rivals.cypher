// The other sides of the open conflicts that each particle is in.
UNWIND $ids AS id
MATCH (particle:Particle {id: id})<-[:INVOLVES]-(conflict)-[:INVOLVES]->(rival)
WHERE conflict.asserted_at <= $at AND ({{standing(conflict)}}).status = 'INCONSISTENCY'
  AND {{particle_in_view(rival)}}
WITH id, collect(DISTINCT rival.id) AS rivals
RETURN [id, rivals] AS row
