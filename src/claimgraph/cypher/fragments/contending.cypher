// The particle is a claim about the world, and is believed or quarantined.
(it.searchable AND (it.status = 'ACTIVE' OR coalesce(it.status_reason = 'CONFLICT_PENDING', false)))
