MATCH (particle:Particle {id: $id})
WITH particle, coalesce(particle.tags, []) AS tags
WITH particle, tags, [tag IN $added WHERE NOT toLower(tag) IN [held IN tags | toLower(held)]] AS added,
     [tag IN tags WHERE toLower(tag) IN $removed] AS removed
WITH particle, [tag IN tags WHERE NOT tag IN removed] + added AS tags, added + removed AS changed
WHERE changed <> []
SET particle.tags = tags,
    particle.tags_changed = coalesce(particle.tags_changed, []) + changed,
    particle.tags_changed_at = coalesce(particle.tags_changed_at, []) + [tag IN changed | $at]
RETURN [size(changed), size(tags)] AS row
