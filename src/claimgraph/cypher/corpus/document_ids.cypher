MATCH (snapshot:Snapshot) WHERE snapshot.markup IS NOT NULL
MATCH (snapshot)-[:SNAPSHOT_OF]->(entry)
RETURN collect(DISTINCT entry.id) AS ids
