MATCH (entry:CorpusEntry)
WHERE entry.created_at <= $at AND entry.visibility IN $labels
  AND ($source_type IS NULL OR entry.source_type = $source_type)
RETURN count(entry) AS total
