UNWIND $pairs AS pair
MATCH (new:Particle {id: pair[0]})
MATCH (old:Particle {id: pair[1]})
CREATE (new)-[:SUPERSEDES {since: $at}]->(old)
