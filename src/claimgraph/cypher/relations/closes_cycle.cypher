MATCH (start:Particle {id: $from_id})
MATCH (end:Particle {id: $to_id})
RETURN CASE $kind
  WHEN 'PART_OF' THEN shortestPath((end)-[:PART_OF*]->(start))
  WHEN 'SEQUENCE_IN' THEN shortestPath((end)-[:SEQUENCE_IN*]->(start))
END IS NOT NULL AS found
