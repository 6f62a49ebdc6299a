UNWIND $rows AS row
MATCH (first:Particle {id: row[0][0]})
MATCH (second:Particle {id: row[0][1]})
MERGE (first)-[comparison:COMPARED_WITH {judge: $judge}]-(second)
ON CREATE SET comparison.verdict = row[1], comparison.since = $at
