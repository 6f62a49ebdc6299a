// A repeat may bring tags, or a triple for a particle that has none. Rows apply one by one, as
// several can be for the same particle.
UNWIND $rows AS row
CALL (row) {
  MATCH (particle:Particle {id: row.id})
  WITH particle, coalesce(particle.tags, []) AS tags
  WITH particle, tags, [tag IN row.tags WHERE NOT tag IN tags] AS new_tags,
       CASE WHEN particle.predicate IS NULL THEN row.triple END AS triple
  WHERE new_tags <> [] OR triple IS NOT NULL
  SET particle.tags = tags + new_tags,
      particle.tags_changed = coalesce(particle.tags_changed, []) + new_tags,
      particle.tags_changed_at = coalesce(particle.tags_changed_at, []) + [tag IN new_tags | $at],
      particle.triple_since = CASE WHEN triple IS NULL THEN particle.triple_since ELSE $at END,
      particle += coalesce(triple, {})
  RETURN row.place AS place
}
RETURN place
