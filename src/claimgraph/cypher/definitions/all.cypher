MATCH (held:$($label)) WHERE held.visibility IN $labels
RETURN held {.definition, .adopted, .entry_id} AS held ORDER BY held.name
