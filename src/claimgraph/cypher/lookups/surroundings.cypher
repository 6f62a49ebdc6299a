// The names near a subject: those in its claims first, then those in the same documents.
MATCH (subject:Subject {id: $id})<-[:ABOUT]-(claim)
WHERE {{believed(claim)}} AND {{particle_in_view(claim)}}
WITH subject, claim LIMIT 50
MATCH (claim)-[:EXTRACTED_FROM]->(snapshot)-[:SNAPSHOT_OF]->(entry)
WITH subject, collect(DISTINCT claim) AS claims, collect(DISTINCT snapshot) AS snapshots,
     collect(DISTINCT entry.source_type) AS source_types
RETURN {source_types: source_types, neighbours: COLLECT {
  CALL (claims, snapshots) {
    UNWIND claims AS near
    RETURN near, 10 AS weight
    UNION ALL
    UNWIND snapshots AS snapshot
    MATCH (snapshot)<-[:EXTRACTED_FROM]-(near) WHERE snapshot.text_hash IS NOT NULL
    RETURN near, 1 AS weight LIMIT 500
  }
  MATCH (near)-[link:ABOUT]->(other) WHERE other <> subject
  WITH link.mention AS name, sum(weight) AS weight
  RETURN name ORDER BY weight DESC, name LIMIT $limit
}} AS surroundings
