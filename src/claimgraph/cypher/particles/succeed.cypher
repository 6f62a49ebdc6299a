UNWIND $pairs AS ids
MATCH (new:Particle {id: ids[0]})
MATCH (old:Particle {id: ids[1]})
MERGE (new)-[succession:SUPERSEDES]->(old)
ON CREATE SET succession.since = $at
