// Neo4j reports a cosine as (1 + cos) / 2.
[it.id, it.content_key, it.visibility, it.terms,
 EXISTS { (it)-[:CO_EVIDENTIAL|WAS_CO_EVIDENTIAL|INVOLVES]-() },
 2 * vector.similarity.cosine(it.embedding, $vector) - 1, {{effective_confidence(it)}}]
