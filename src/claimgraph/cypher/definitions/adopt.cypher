MATCH (lens:Lens {name: $name}) WHERE coalesce(lens.adopted, false) <> $adopted
SET lens.adopted = $adopted
RETURN [lens.entry_id, lens.visibility] AS row
