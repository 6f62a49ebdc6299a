// All that a query asks of a claim but its triple. A stance is not a claim about the world.
({{believed(it)}} AND {{particle_known(it)}} AND it.holds_until > $unexpired_at
  AND (it.searchable OR (it.polarity IN $polarities AND it.scope IN $scopes))
  AND ($modality IS NULL OR it.assertion_modality = $modality)
  AND ($uncertainty IS NULL OR {{uncertainty(it)}} = $uncertainty)
  AND NOT EXISTS {
    (it)-[stance:ENDORSES|DISPUTES|WAS_ENDORSES|WAS_DISPUTES]->(target)
    WHERE {{open(stance)}} AND target.visibility IN $labels
  }
  AND CASE WHEN $tags = [] AND $published_since IS NULL THEN true ELSE [
    sources IN [[
      (it)-[support:EXTRACTED_FROM|WAS_EXTRACTED_FROM]->(version)-[:SNAPSHOT_OF]->(source)
      WHERE {{open(support)}}
      | [coalesce(source.tags, []), coalesce(support.published_at, version.content_published_at)]
    ]]
    | ($published_since IS NULL OR any(each IN sources WHERE each[1] >= $published_since))
      AND ($tags = [] OR any(
        label IN reduce(both = {{tags(it)}}, each IN sources | both + each[0])
        WHERE toLower(label) IN $tags OR any(path IN $tag_paths WHERE toLower(label) STARTS WITH path)
      ))
  ][0] END)
