// The claims that use one of these names and that a curator has refiled.
UNWIND $name_keys AS key
MATCH (particle:Particle)-[link:ABOUT]->(subject)
WHERE link.moved_name = key
MATCH (:Subject {id: link.moved_from})-[:MERGED_INTO]->*(origin)
WHERE NOT (origin)-[:MERGED_INTO]->()
WITH key, particle, link, subject, origin, COLLECT {
  MATCH (particle)-[:EXTRACTED_FROM|WAS_EXTRACTED_FROM]->()-[:SNAPSHOT_OF]->(entry)
  WHERE entry.id IN $entry_ids
  RETURN DISTINCT entry
} AS entries
RETURN [key, [
  particle.content_key, particle.visibility, origin.id, subject.id,
  [entry IN entries | entry.id],
  [entry IN entries WHERE NOT EXISTS {
    (entry)<-[:SNAPSHOT_OF]-()<-[:EXTRACTED_FROM]-()-[stayed:ABOUT]->(origin)
    WHERE stayed.mention = link.mention
  } | entry.id]
]] AS row
