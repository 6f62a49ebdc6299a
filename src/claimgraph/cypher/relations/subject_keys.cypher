MATCH (:Subject {id: $subject_id})<-[filed:ABOUT|WAS_ABOUT]-(claim)
WHERE {{open(filed)}}
RETURN collect(DISTINCT claim.content_key) AS keys
