// Each subject is built once, however many of the particles name it.
UNWIND $ids AS id
MATCH (:Particle {id: id})-[filed:ABOUT|WAS_ABOUT]->(subject) WHERE {{open(filed)}}
WITH subject, collect([id, filed.place, filed.mention, filed.role]) AS links
WHERE {{subject_in_view(subject)}}
RETURN collect([{{subject(subject)}}, links]) AS rows
