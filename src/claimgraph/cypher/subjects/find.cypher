// What a reference could mean, surest first: an id or outside id, a name, an id's beginning.
// A merged subject's id stands for its survivor, which alone has names.
CALL () {
  MATCH (:ExternalId {key: $external_key})<-[pin:IDENTIFIED_BY|WAS_IDENTIFIED_BY]-(subject)
  WHERE {{stamp_in_view(pin)}}
  RETURN subject, 0 AS tier
  UNION
  MATCH (:ExternalId {key: $external_key})<-[pin:REDIRECTED_FROM|WAS_REDIRECTED_FROM]-(subject)
  WHERE {{stamp_in_view(pin)}}
  RETURN subject, 1 AS tier
  UNION
  MATCH (:Name {key: $name_key})<-[naming:NAMED|WAS_NAMED]-(subject)
  WHERE {{stamp_in_view(naming)}}
  RETURN subject, CASE WHEN naming.weak THEN 2 ELSE 1 END AS tier
  UNION
  MATCH (first:Subject) WHERE first.id STARTS WITH $prefix
  MATCH (first) (()-[merging:MERGED_INTO|WAS_MERGED_INTO]->() WHERE {{open(merging)}})* (subject)
  WHERE {{subject_in_view(subject)}}
  RETURN subject, CASE WHEN first.id = $prefix THEN 0 ELSE 3 END AS tier LIMIT $limit
}
WITH tier, collect(DISTINCT subject.id) AS ids ORDER BY tier LIMIT 1
RETURN ids
