MATCH (subject:Subject) WHERE {{subject_in_view(subject)}}
RETURN count(subject) AS total
