// Slots are an index and no part of the history, so a claim's earlier ones simply go.
UNWIND $rows AS row
MATCH (claim:Particle {id: row[0]})
SET claim.conflicts_checked = true,
    claim.awaits_judge = CASE WHEN row[2] THEN $at ELSE claim.awaits_judge END
CALL (claim, row) {
  MATCH (claim)-[old:FILLS]->(slot) WHERE NOT coalesce(row[1][slot.key] = old.answer, false)
  DELETE old
  WITH slot WHERE NOT (slot)<-[:FILLS]-()
  DELETE slot
}
WITH claim, row, [(claim)-[:FILLS]->(slot) | slot.key] AS filled
UNWIND [key IN keys(row[1]) WHERE NOT key IN filled] AS key
MERGE (slot:Slot {key: key})
CREATE (claim)-[:FILLS {since: $at, answer: row[1][key]}]->(slot)
