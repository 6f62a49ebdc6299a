// The edges that an event opened (true) and closed (false).
MATCH (event:Event {id: $event_id})-[:TOUCHED]->(subject:Subject)-[edge]-(other)
WHERE type(edge) <> 'TOUCHED' AND event.at IN [edge.since, edge.until]
  AND (startNode(edge) = subject OR other:Particle)
RETURN collect([edge.since = event.at, {{edge(edge)}}]) AS rows
