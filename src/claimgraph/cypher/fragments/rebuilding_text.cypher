// The hash of the text from which the snapshot's claims would be extracted anew, if one is kept.
head(COLLECT {
  MATCH (it)-[:SNAPSHOT_OF]->(source)
  WITH CASE WHEN source.mutability = 'STABLE' THEN it ELSE {{latest_snapshot(source)}} END AS read
  RETURN read.text_hash
})
