// In order of the name that each goes by in this view.
MATCH (name:Name) WHERE name.key >= $after_key
MATCH (name)<-[shown:NAMED|WAS_NAMED]-(subject)
WHERE (name.key > $after_key OR subject.id > $after_id) AND shown = head({{names(subject)}})
  AND CASE WHEN $phantoms_only THEN {{is_phantom(subject)}} ELSE true END
WITH name.key AS key, subject ORDER BY key, subject.id LIMIT $limit
RETURN [key, {{subject(subject)}}] AS row
