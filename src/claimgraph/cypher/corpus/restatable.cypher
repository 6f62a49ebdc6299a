// The claims that had lost to these by a ruling, which nothing believed now upholds. A reindex
// closes a loser's evidence, so closed evidence counts too.
UNWIND $ids AS id
MATCH (:Particle {id: id})-[:SUPERSEDES*]->(loser {status: 'PROVENANCE_STALE'})
WITH DISTINCT loser WHERE loser.visibility IN $labels AND NOT {{overruled(loser)}}
MATCH (loser)-[:EXTRACTED_FROM|WAS_EXTRACTED_FROM]->(snapshot)-[:SNAPSHOT_OF]->(entry)
WHERE entry.retracted_at IS NULL
WITH loser, collect(DISTINCT CASE WHEN snapshot.text_hash IS NOT NULL THEN entry.id END) AS kept
RETURN loser {.id, .content, entry_ids: kept} AS row ORDER BY loser.content, loser.id
