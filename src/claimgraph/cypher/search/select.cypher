{{each_claim(particle)}}
WITH particle WHERE {{eligible(particle)}}
WITH particle, {{effective_confidence(particle)}} AS confidence WHERE confidence >= $min_confidence
{{one_label(particle) if $several_labels else WITH *}}
WITH particle ORDER BY confidence DESC, particle.content, particle.id
WITH collect(particle.id) AS ids
RETURN [size(ids), ids[..$limit]] AS row
