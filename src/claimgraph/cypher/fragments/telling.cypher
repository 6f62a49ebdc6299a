// What tells one piece of evidence from another in the same snapshot.
[it.confidence, coalesce(it.start, -1), coalesce(it.extractor, ''), coalesce(it.model, ''),
 coalesce(it.author_id, '')]
