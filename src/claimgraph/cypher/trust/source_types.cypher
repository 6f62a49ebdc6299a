MATCH (entry:CorpusEntry) WHERE entry.visibility IN $labels
RETURN DISTINCT entry.source_type AS source_type ORDER BY source_type
