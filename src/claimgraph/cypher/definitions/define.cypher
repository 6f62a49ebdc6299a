// Earlier versions stay in the corpus, as the snapshots that they came from.
MERGE (held:$($label) {name: $fields.name})
SET held += $fields, held.defined_at = $at
