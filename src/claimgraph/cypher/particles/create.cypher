UNWIND $rows AS row
CREATE (particle:Particle)
SET particle = row.fields
SET particle += {
  status: 'ACTIVE', status_since: $at, particle_type: 'CLAIM', schema_version: $schema_version,
  asserted_at: $at, conflicts_checked: false, believed_from: $at, believed_until: $end,
  holds_from: coalesce(row.fields.valid_from, $beginning),
  holds_until: coalesce(row.fields.valid_until, $end)
}
WITH particle, row
CALL db.create.setNodeVectorProperty(particle, 'embedding', row.vector)
