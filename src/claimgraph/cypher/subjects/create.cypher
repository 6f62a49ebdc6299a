UNWIND $rows AS row
CREATE (:Subject {
  id: row[0], canonical_name: row[1], aliases: [], created_at: $at, asserted_by: $actor
})
