// The subjects that have claims and no id, and that a look-up has not settled; most claims first.
CALL () {
  WHEN $ids IS NULL THEN MATCH (subject:Subject) RETURN subject
  ELSE { UNWIND $ids AS id MATCH (subject:Subject {id: id}) RETURN subject }
}
WITH subject, [(subject)-[lookup:LOOKED_UP]->() WHERE lookup.home IS NULL | lookup.outcome] AS tried
WHERE NOT (subject)-[:IDENTIFIED_BY]->() AND ($again OR tried = [] OR 'PENDING' IN tried)
  AND {{subject_in_view(subject)}} AND NOT {{is_phantom(subject)}}
WITH subject, [(subject)-[naming:NAMED]->() WHERE naming.visibility IN $labels | naming.visibility]
  AS labels
ORDER BY COUNT { (subject)<-[:ABOUT]-() } DESC, subject.canonical_name, subject.id
RETURN collect([subject.id, coll.distinct(labels)]) AS rows
