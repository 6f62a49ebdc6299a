// Those that no claim is about, whatever its status or label.
MATCH (subject:Subject) WHERE subject.retired_at IS NULL
  AND NOT EXISTS { (subject)<-[:ABOUT|ALSO_ABOUT]-() } AND {{subject_in_view(subject)}}
RETURN subject.id AS id
