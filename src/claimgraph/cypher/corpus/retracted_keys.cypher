UNWIND $keys AS key
MATCH (entry:CorpusEntry {key: key}) WHERE entry.retracted_at IS NOT NULL
RETURN key
