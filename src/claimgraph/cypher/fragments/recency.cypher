// Of evidence in the snapshot `cited` of the entry `origin`. A curve is a half-life and a floor.
coalesce([
  curve IN [coalesce(
    reduce(least = null, rule IN $url_decay | CASE WHEN origin.uri =~ rule[2]
      THEN [coll.min([coalesce(least, rule)[0], rule[0]]), coll.min([coalesce(least, rule)[1], rule[1]])]
      ELSE least END),
    $decay[origin.source_type]
  )] WHERE curve IS NOT NULL AND coalesce(it.published_at, cited.content_published_at) < $now
  | coll.max([curve[1], 0.5 ^ (
      ($now.epochMillis - coalesce(it.published_at, cited.content_published_at).epochMillis)
      / 86400000.0 / curve[0]
    )])
][0], 1.0)
