MATCH (:Subject {id: $subject_id})<-[link:ABOUT|WAS_ABOUT]-(particle) WHERE {{open(link)}}
WITH collect(particle) AS found
RETURN {{best_among(found)}} AS rows
