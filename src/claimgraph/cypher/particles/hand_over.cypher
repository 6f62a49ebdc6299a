// The successor takes the claim's place in narratives, and at either end of stances.
UNWIND $pairs AS ids
CALL (ids) {
  MATCH (old:Particle {id: ids[0]})-[edge:PART_OF|SEQUENCE_IN|ENDORSES|DISPUTES]-(other)
  MATCH (new:Particle {id: ids[1]}) WHERE new <> other
  WITH edge, startNode(edge) AS start, endNode(edge) AS end,
       CASE WHEN startNode(edge) = old THEN [new, other] ELSE [other, new] END AS ends
  WITH edge, start, end, ends[0] AS from, ends[1] AS to
  CREATE (from)-[moved:$(type(edge))]->(to)
  SET moved = edge {.*, since: $at}
  CREATE (start)-[closed:$('WAS_' + type(edge))]->(end)
  SET closed = edge {.*, until: $at}
  DELETE edge
}
