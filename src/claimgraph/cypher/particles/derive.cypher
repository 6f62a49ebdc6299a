UNWIND $pairs AS pair
MATCH (inference:Particle {id: pair[0]})
MATCH (premise:Particle {id: pair[1]})
CREATE (inference)-[:DERIVED_FROM {since: $at}]->(premise)
