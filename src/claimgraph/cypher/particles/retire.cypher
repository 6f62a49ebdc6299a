// A quarantined claim is stale already, so going stale changes only its reason.
UNWIND $ids AS id
MATCH (particle:Particle {id: id})
WHERE particle.status IN $from_statuses OR particle.status_reason = 'CONFLICT_PENDING'
SET particle.status = $status, particle.status_reason = $reason, particle.status_since = $at,
    particle.retired_at = coalesce(particle.retired_at, $at),
    particle.believed_until = coll.min([particle.believed_until, $at])
RETURN {
  id: id, label: particle.visibility,
  dependents: [(particle)<-[:DERIVED_FROM]-(inference) | inference.id],
  pairs: [(particle)<-[:INVOLVES]-(pair {status: 'INCONSISTENCY'}) | pair.id]
} AS retired
