// The subjects of these entries' claims. For each, whether a public page gives the name that it
// goes by, and whether any fetched page does: a name from a local file must not leave with them.
UNWIND $entry_ids AS id
MATCH (entry:CorpusEntry {id: id})<-[:SNAPSHOT_OF]-(snapshot)<-[:EXTRACTED_FROM]-(claim)
MATCH (claim)-[link:ABOUT]->(subject)
WITH subject, snapshot, entry.visibility = 'shared' AND EXISTS {
  (subject)-[naming:NAMED {preferred: true}]->()
  WHERE naming.home IS NULL AND (naming.entry_id = entry.id OR naming.text = link.mention)
} AS gives_name
WITH subject, count(CASE WHEN gives_name AND snapshot.public THEN 1 END) AS public,
     count(CASE WHEN gives_name AND snapshot.fetched THEN 1 END) AS fetched
RETURN [subject.id, public > 0, fetched > 0] AS row
