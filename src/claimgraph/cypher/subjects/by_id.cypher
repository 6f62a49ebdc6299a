UNWIND $ids AS id
MATCH (subject:Subject {id: id})
RETURN collect({{subject(subject)}}) AS rows
