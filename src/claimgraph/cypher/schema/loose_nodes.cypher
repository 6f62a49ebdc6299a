// Not even a closed edge leads to these, so no view of the past can show them.
MATCH (node:$($label)) WHERE NOT EXISTS { (node)--() }
CALL (node) {
  WITH node WHERE $destroy
  DELETE node
}
RETURN count(*) AS nodes
