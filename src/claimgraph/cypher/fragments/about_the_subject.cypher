CASE WHEN $subject_id IS NULL THEN true ELSE EXISTS {
  (it)-[filed:ABOUT|WAS_ABOUT]->(wanted) WHERE wanted.id = $subject_id AND {{open(filed)}}
} END
