MATCH (held:$($label)) WHERE held.name = $name
RETURN held {.version, .definition, .visibility} AS held
