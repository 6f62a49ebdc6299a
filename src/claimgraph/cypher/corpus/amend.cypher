UNWIND $entries AS fields
MATCH (entry:CorpusEntry {id: fields.id})
SET entry += fields
