// The snapshots that keep their content in the blob store, and support believed claims.
MATCH (snapshot:Snapshot) WHERE snapshot.text_hash IS NOT NULL
MATCH (snapshot)-[:SNAPSHOT_OF]->(entry)
WHERE ($entry_ids IS NULL OR entry.id IN $entry_ids) AND entry.mutability <> 'EPHEMERAL' AND EXISTS {
  (snapshot)<-[evidence:EXTRACTED_FROM|WAS_EXTRACTED_FROM]-(claim)
  WHERE {{open(evidence)}} AND {{believed(claim)}} AND {{particle_in_view(claim)}}
}
RETURN collect([
  entry.id, snapshot.id, coalesce(entry.uri, snapshot.title, entry.id),
  [snapshot.content_hash, snapshot.text_hash]
]) AS rows
