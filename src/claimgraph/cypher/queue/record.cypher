// Returns what the card is about, for the event to touch.
CREATE (:Gesture {card: $card, name: $name, at: $at, until: $until, event_id: $event_id})
RETURN COLLECT {
  UNWIND $particle_ids AS id
  MATCH (claim:Particle {id: id})
  RETURN ['Particle', id, claim.visibility] AS row
  UNION
  UNWIND $entry_ids AS id
  MATCH (entry:CorpusEntry {id: id})
  RETURN ['CorpusEntry', id, entry.visibility] AS row
  UNION
  UNWIND $subject_ids AS id
  MATCH (subject:Subject {id: id})
  RETURN ['Subject', id, head(COLLECT {
    MATCH (subject)-[naming:NAMED|WAS_NAMED]->()
    RETURN naming.visibility ORDER BY naming.visibility <> 'shared'
  })] AS row
} AS touched
