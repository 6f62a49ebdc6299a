// What it takes to find a claim's likely equivalents. A vector travels as bytes, several times as
// quickly as a list does. Slots are null while the claim awaits its check for conflicts.
[
  it.id,
  vector(it.embedding, $dim, FLOAT32),
  [(it)-[filed:ABOUT|WAS_ABOUT]->(named) WHERE {{open(filed)}} | named.id],
  CASE WHEN it.conflicts_checked THEN [(it)-[:FILLS]->(slot) | slot.key] END
]
