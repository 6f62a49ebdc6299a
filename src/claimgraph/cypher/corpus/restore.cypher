MATCH (entry:CorpusEntry {id: $entry_id}) WHERE entry.retracted_at IS NOT NULL
SET entry.retractions = entry.retractions + $at
REMOVE entry.retracted_at
RETURN entry.id AS id
