MATCH (node:$($label))
WITH node LIMIT $limit
DETACH DELETE node
RETURN count(*) AS nodes
