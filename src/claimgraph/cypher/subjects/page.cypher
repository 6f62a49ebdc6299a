// In order of the name that each goes by in this view.
MATCH (name:Name) WHERE name.key >= $after_key
MATCH (name)<-[shown:NAMED|WAS_NAMED]-(subject)
WHERE shown.preferred AND (name.key > $after_key OR subject.id > $after_id)
  AND shown = head(COLLECT {
    MATCH (subject)-[naming:NAMED|WAS_NAMED]->()
    WHERE {{stamp_in_view(naming)}}
    RETURN naming ORDER BY naming.preferred DESC, naming.since, naming.text
  })
  AND CASE WHEN $phantoms_only THEN {{is_phantom(subject)}} ELSE true END
WITH name.key AS key, subject ORDER BY key, subject.id LIMIT $limit
RETURN [key, {{subject(subject)}}] AS row
