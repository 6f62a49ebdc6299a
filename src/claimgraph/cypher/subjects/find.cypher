// What a reference could mean, surest first: an id or outside id, a name, an id's beginning.
CALL () {
  MATCH (subject:Subject {id: $prefix})
  RETURN subject, 0 AS tier
  UNION
  MATCH (:ExternalId {key: $external_key})<-[pin:IDENTIFIED_BY|WAS_IDENTIFIED_BY]-(subject)
  WHERE {{stamp_in_view(pin)}}
  RETURN subject, 0 AS tier
  UNION
  MATCH (:Name {key: $name_key})<-[naming:NAMED|WAS_NAMED]-(subject)
  WHERE {{stamp_in_view(naming)}}
  RETURN subject, 1 AS tier
  UNION
  MATCH (subject:Subject) WHERE subject.id STARTS WITH $prefix AND {{subject_in_view(subject)}}
  RETURN subject, 2 AS tier LIMIT $limit
}
WITH subject, tier WHERE {{subject_in_view(subject)}}
WITH tier, collect(subject.id) AS ids ORDER BY tier LIMIT 1
RETURN ids
