UNWIND $pairs AS ids
MATCH (:Particle {id: ids[0]})-[comparison:COMPARED_WITH {judge: $judge}]-(:Particle {id: ids[1]})
RETURN [ids, comparison.verdict] AS row
