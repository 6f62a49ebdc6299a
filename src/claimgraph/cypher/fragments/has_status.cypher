// The record of a conflict is listed only by asking for its status.
((it.particle_type <> 'CONFLICT' OR coalesce($status = 'INCONSISTENCY', false))
  AND CASE WHEN $status IS NULL THEN true ELSE ({{standing(it)}}).status = $status END)
