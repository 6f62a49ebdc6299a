// Every subject that has one of these names or ids, under any label, oldest first.
CALL () {
  UNWIND $name_keys AS key
  MATCH (:Name {key: key})<-[:NAMED]-(subject)
  RETURN subject
  UNION
  UNWIND $external_keys AS key
  MATCH (:ExternalId {key: key})<-[:IDENTIFIED_BY|REDIRECTED_FROM]-(subject)
  RETURN subject
}
WITH subject ORDER BY subject.created_at, subject.id
RETURN collect([
  subject.id,
  [(subject)-[link:NAMED]->(name) WHERE link.weak IS NULL
    | [name.key, link.text, link.visibility, link.preferred]],
  [(subject)-[link:IDENTIFIED_BY]->(external) | [external.key, link.visibility]],
  [(subject)-[link:DESCRIBED_BY]->(external)
    WHERE coalesce(link.description, link.subject_class) IS NOT NULL
    | [external.key, link.visibility]],
  [(subject)-[link:RULED_OUT]->(external) | [external.key, link.entry_id]],
  [(subject)-[link:REDIRECTED_FROM]->(external) | [external.key, link.visibility]],
  EXISTS { (subject)<-[:ABOUT]-({status: 'ACTIVE'}) }
]) AS rows
