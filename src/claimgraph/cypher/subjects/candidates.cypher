// Every subject that has one of these names or ids, under any label, oldest first.
CALL () {
  UNWIND $name_keys AS key
  MATCH (:Name {key: key})<-[:NAMED]-(subject)
  RETURN subject
  UNION
  UNWIND $external_keys AS key
  MATCH (:ExternalId {key: key})<-[:IDENTIFIED_BY]-(subject)
  RETURN subject
}
WITH subject ORDER BY subject.created_at, subject.id
RETURN collect([
  subject.id,
  [(subject)-[naming:NAMED]->(name) | [name.key, naming.text, naming.visibility, naming.preferred]],
  [(subject)-[pin:IDENTIFIED_BY]->(external) | [external.key, pin.visibility]]
]) AS rows
