// The particle, or a source that supports it, has one of the tags or one on a path beneath them.
any(label IN {{tags(it)}} + coll.flatten([
  (it)-[support:EXTRACTED_FROM|WAS_EXTRACTED_FROM]->()-[:SNAPSHOT_OF]->(source)
  WHERE {{open(support)}} | coalesce(source.tags, [])
]) WHERE toLower(label) IN $tags OR any(path IN $tag_paths WHERE toLower(label) STARTS WITH path))
