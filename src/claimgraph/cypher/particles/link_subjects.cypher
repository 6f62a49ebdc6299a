UNWIND $rows AS row
MATCH (particle:Particle {id: row[0]})
UNWIND row[1] AS link
MATCH (subject:Subject {id: link[0]})
CREATE (particle)-[:ABOUT {mention: link[1], role: link[2], place: link[3], since: $at}]->(subject)
