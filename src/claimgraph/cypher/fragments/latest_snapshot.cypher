head(COLLECT {
  MATCH (it)<-[:SNAPSHOT_OF]-(version) WHERE version.captured_at <= $at
  RETURN version ORDER BY version.captured_at DESC, version.id LIMIT 1
})
