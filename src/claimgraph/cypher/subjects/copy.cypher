// The copies that make a subject's node read well in plain Cypher.
UNWIND $rows AS row
MATCH (subject:Subject {id: row.id})
SET subject += row.fields,
    subject.retired_at = CASE WHEN row.fields = {} THEN coalesce(subject.retired_at, $at) END
