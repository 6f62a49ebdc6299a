// For each of the entry's snapshots, oldest first, the chunks whose claims it still supports.
COLLECT {
  MATCH (it)<-[:SNAPSHOT_OF]-(version) WHERE version.chunks_done IS NOT NULL
  WITH version ORDER BY version.captured_at
  RETURN version {.id, .chunks_done, .chunk_starts}
}
