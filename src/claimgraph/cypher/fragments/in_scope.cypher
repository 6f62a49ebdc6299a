// All that a query asks of a claim but its triple. A stance is not a claim about the world.
(({{believed(it)}} OR {{only_expired(it) if $on else false}})
  AND {{particle_known(it)}} AND it.holds_until > $unexpired_at
  AND (it.searchable OR (it.polarity IN $polarities AND it.scope IN $scopes))
  AND ($modality IS NULL OR it.assertion_modality = $modality)
  AND ($uncertainty IS NULL OR {{uncertainty(it)}} = $uncertainty)
  AND NOT EXISTS {
    (it)-[stance:ENDORSES|DISPUTES|WAS_ENDORSES|WAS_DISPUTES]->(target)
    WHERE {{open(stance)}} AND target.visibility IN $labels
  }
  AND {{has_tag(it) if $tags else true}} AND {{is_recent(it) if $published_since else true}})
