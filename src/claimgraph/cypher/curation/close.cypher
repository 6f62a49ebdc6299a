UNWIND $element_ids AS element_id
MATCH (start)-[edge]->(end) WHERE elementId(edge) = element_id
CREATE (start)-[closed:$('WAS_' + type(edge))]->(end)
SET closed = properties(edge), closed.until = $at
DELETE edge
