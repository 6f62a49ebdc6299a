MATCH (snapshot:Snapshot) USING INDEX snapshot:Snapshot(extraction_status)
WHERE snapshot.extraction_status IN ['PENDING', 'IN_PROGRESS', 'FAILED']
  AND snapshot.captured_at <= $at
MATCH (snapshot)-[:SNAPSHOT_OF]->(entry) WHERE entry.visibility IN $labels
RETURN count(entry) AS total
