// Under every label: a blob is in use whoever may see it.
MATCH (snapshot:Snapshot) WHERE snapshot.text_hash IS NOT NULL
MATCH (snapshot)-[:SNAPSHOT_OF]->(entry)
UNWIND coll.distinct([snapshot.content_hash, snapshot.text_hash]) AS hash
WITH hash, entry, snapshot ORDER BY entry.uri, snapshot.captured_at
RETURN collect([hash, entry.id, entry.uri, snapshot.id, entry.retracted_at IS NOT NULL]) AS rows
