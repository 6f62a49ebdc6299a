// Copies lend one by one, so that what two of them have is lent once. A subject link is lent by
// its home, so that a subject which is later unmerged still has the claim.
MATCH (survivor:Particle {id: $survivor_id})
CALL (survivor) {
  UNWIND $copy_ids AS id
  MATCH (copy:Particle {id: id})
  CREATE (survivor)-[:SUPERSEDES {since: $at, run_id: $run_id}]->(copy)
  WITH survivor, copy
  MATCH (copy)-[edge:EXTRACTED_FROM|ABOUT|ALSO_ABOUT]->(other)
  WITH survivor, copy, edge, other ORDER BY copy.asserted_at, copy.id, edge.place
  CALL (survivor, copy, edge, other) {
    WITH [(survivor)-[own:EXTRACTED_FROM|ABOUT|ALSO_ABOUT]->(other) | own] AS owned,
         other:Subject AS is_subject
    WHERE none(own IN owned WHERE CASE WHEN is_subject
      THEN coalesce(own.home, other.id) = coalesce(edge.home, other.id)
      ELSE {{telling(own)}} = {{telling(edge)}} END)
    WITH CASE WHEN NOT is_subject THEN 'EXTRACTED_FROM'
              WHEN owned = [] THEN 'ABOUT' ELSE 'ALSO_ABOUT' END AS kind,
         CASE WHEN is_subject THEN COUNT { (survivor)-[:ABOUT|ALSO_ABOUT]->() } END AS place
    CREATE (survivor)-[lent:$(kind)]->(other)
    SET lent = edge {
      .*, since: $at, place: place, moved_name: null, moved_from: null,
      lent_by: coalesce(edge.lent_by, []) + copy.id
    }
  }
}
RETURN survivor.visibility AS label
