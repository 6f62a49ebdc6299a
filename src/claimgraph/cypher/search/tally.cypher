// The first row is of all the claims together. A claim counts under each of its subjects.
{{each_claim(particle)}}
WITH particle WHERE {{eligible(particle)}}
WITH particle, {{effective_confidence(particle)}} AS confidence WHERE confidence >= $min_confidence
{{one_label(particle) if $several_labels else WITH *}}
UNWIND [null] + CASE
  WHEN $group_by = 'SUBJECT'
    THEN [(particle)-[filed:ABOUT|WAS_ABOUT]->(subject) WHERE {{open(filed)}} | subject.id]
  WHEN $group_by IS NULL OR NOT {{has_triple(particle)}} THEN []
  WHEN $group_by = 'PREDICATE' THEN [particle.predicate]
  ELSE [particle.object_text]
END AS key
WITH key, count(*) AS count, min(confidence) AS least, percentileCont(confidence, 0.5) AS median,
     max(confidence) AS most
ORDER BY key IS NOT NULL, count DESC, key
WITH collect({
  key: key, count: count, min_confidence: least, median_confidence: median, max_confidence: most
}) AS rows
RETURN [size(rows), rows[..$limit + 1]] AS row
