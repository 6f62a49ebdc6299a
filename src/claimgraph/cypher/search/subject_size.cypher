// Read from the node's degree, so it is quick however large the subject is.
MATCH (subject:Subject {id: $subject_id})
RETURN COUNT { (subject)<-[:ABOUT]-() } + COUNT { (subject)<-[:WAS_ABOUT]-() } AS size
