UNWIND $ids AS id
MATCH (particle:Particle {id: id}) WHERE particle.status IN $from_statuses
SET particle.status = $status, particle.status_reason = $reason, particle.status_since = $at,
    particle.retired_at = coalesce(particle.retired_at, $at),
    particle.believed_until = coll.min([particle.believed_until, $at])
RETURN {
  id: id, label: particle.visibility,
  dependents: [(particle)<-[:DERIVED_FROM]-(inference) | inference.id]
} AS retired
