// All that a judge is told of a claim.
[
  it.content,
  [(it)-[filed:ABOUT|WAS_ABOUT]->(named) WHERE {{open(filed)}}
    | [filed.place, named.id, filed.mention, filed.role]],
  {{triple(it)}}, it.valid_from, it.valid_until
]
