MATCH (:Subject {id: $subject_id})<-[link:ABOUT|WAS_ABOUT]-(claim)
WHERE {{open(link)}} AND {{comparable(claim)}}
RETURN collect({{outline(claim)}}) AS rows
