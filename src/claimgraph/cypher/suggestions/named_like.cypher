// The subjects with this very name, and then those whose names hold the most of its pieces.
// Each comes with whether it has the name as more than a catalogue's nickname.
CALL () {
  UNWIND $pieces AS piece
  MATCH (name:Name) WHERE name.search_form CONTAINS piece
  RETURN name, size(piece) AS held
  UNION ALL
  MATCH (name:Name {key: $key})
  RETURN name, 100000 AS held
}
WITH name, sum(held) AS held
WITH name ORDER BY held DESC, abs(size(name.key) - size($key)), name.key
MATCH (name)<-[naming:NAMED|WAS_NAMED]-(subject)
WHERE {{stamp_in_view(naming)}} AND CASE WHEN $classes = [] THEN true ELSE any(
  given IN [[account IN ({{subject(subject)}}).accounts WHERE account[-1] IS NOT NULL | account[-1]]]
  WHERE any(class IN CASE WHEN given = [] THEN [''] ELSE given END WHERE lower(class) IN $classes)
) END
WITH DISTINCT subject, name.key = $key AND naming.weak IS NULL AS firm LIMIT $limit
RETURN [subject.id, firm] AS row
