// Whole names first, then beginnings of names, beginnings of later words, and the rest.
MATCH (name:Name) WHERE name.search_form CONTAINS $text
MATCH (name)<-[naming:NAMED|WAS_NAMED]-(subject) WHERE {{stamp_in_view(naming)}}
WITH subject, min(CASE
  WHEN name.search_form = $text THEN '0'
  WHEN name.search_form STARTS WITH $text THEN '1'
  WHEN name.search_form CONTAINS ' ' + $text THEN '2'
  ELSE '3' END + name.search_form) AS key
WHERE key > $after_key OR (key = $after_key AND subject.id > $after_id)
WITH key, subject ORDER BY key, subject.id LIMIT $limit
RETURN [key, {{subject(subject)}}] AS row
