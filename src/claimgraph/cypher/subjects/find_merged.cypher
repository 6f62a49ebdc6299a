// The merged-away subjects that a reference could mean.
CALL () {
  MATCH (subject:Subject)-[:MERGED_INTO]->() WHERE subject.id STARTS WITH $prefix
  RETURN subject.id AS id
  UNION
  MATCH (:Name {key: $name_key})<-[naming:NAMED]-()
  WHERE naming.home IS NOT NULL AND naming.visibility IN $labels
  RETURN naming.home AS id
  UNION
  MATCH (:ExternalId {key: $external_key})<-[pin:IDENTIFIED_BY]-()
  WHERE pin.home IS NOT NULL AND pin.visibility IN $labels
  RETURN pin.home AS id
}
MATCH (subject:Subject {id: id})-[merging:MERGED_INTO]->()
RETURN {id: id, name: subject.canonical_name, merged_at: toString(merging.since)} AS merged
LIMIT $limit
