it {
  .id, .seq, .type, .actor, .payload, at: toString(it.at),
  reason: head([(it)-[:EXPLAINED_BY]->(reason) | reason.text])
}
