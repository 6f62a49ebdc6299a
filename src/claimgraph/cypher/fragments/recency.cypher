// Of evidence in the snapshot `cited` of the entry `origin`. A curve is a half-life and a floor.
coalesce([
  curve IN [coalesce({{url_curve(origin) if $url_decay else null}}, $decay[origin.source_type])]
  WHERE curve IS NOT NULL AND coalesce(it.published_at, cited.content_published_at) < $now
  | coll.max([curve[1], 0.5 ^ (
      ($now.epochMillis - coalesce(it.published_at, cited.content_published_at).epochMillis)
      / 86400000.0 / curve[0]
    )])
][0], 1.0)
