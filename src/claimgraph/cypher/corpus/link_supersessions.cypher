// Makes the SUPERSEDES edges of these entries exactly these pairs.
CALL () {
  UNWIND $entry_ids AS id
  MATCH (newer:CorpusEntry {id: id})-[link:SUPERSEDES]->(older)
  WHERE NOT [newer.id, older.id] IN $pairs
  CREATE (newer)-[:WAS_SUPERSEDES {since: link.since, until: $at}]->(older)
  DELETE link
}
UNWIND $pairs AS pair
MATCH (newer:CorpusEntry {id: pair[0]})
MATCH (older:CorpusEntry {id: pair[1]})
WHERE NOT EXISTS { (newer)-[:SUPERSEDES]->(older) }
CREATE (newer)-[:SUPERSEDES {since: $at}]->(older)
