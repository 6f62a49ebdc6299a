// For a conflict, the wordings are those of its sides.
UNWIND $ids AS id
MATCH (particle:Particle {id: id}) WHERE particle.visibility IN $labels
WITH particle, [(particle)-[:INVOLVES]->(side) | side] AS sides
WHERE all(side IN sides WHERE side.visibility IN $labels)
WITH particle, sides ORDER BY particle.content, particle.id
RETURN collect([particle {.id, .content}, [side IN sides | side {.id, .content}]]) AS rows
