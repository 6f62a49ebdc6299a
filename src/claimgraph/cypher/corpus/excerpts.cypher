UNWIND $keys AS key
MATCH (entry:CorpusEntry {key: key})<-[:SNAPSHOT_OF]-(snapshot)
RETURN [key, snapshot.content_published_at, entry.id, snapshot.id] AS row
