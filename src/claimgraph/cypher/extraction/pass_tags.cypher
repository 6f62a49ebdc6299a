// A row for each old claim that has tags. Rows apply one by one, as several can have one heir.
UNWIND $rows AS row
MATCH (old:Particle {id: row[0]}) WHERE old.tags <> []
CALL (old, row) {
  MATCH (heir:Particle {id: row[1]})
  WITH heir, [tag IN old.tags WHERE NOT tag IN coalesce(heir.tags, [])] AS added WHERE added <> []
  SET heir.tags = coalesce(heir.tags, []) + added,
      heir.tags_changed = coalesce(heir.tags_changed, []) + added,
      heir.tags_changed_at = coalesce(heir.tags_changed_at, []) + [tag IN added | $at]
  RETURN count(*) > 0 AS has_gained
}
RETURN [old.id, old.visibility, has_gained] AS row
