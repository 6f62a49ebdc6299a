// A query may return the particle, if its confidence is high enough.
({{believed(it)}} AND {{particle_known(it)}} AND it.holds_until > $unexpired_at
  AND it.particle_type = 'CLAIM'
  AND (it.searchable OR (it.polarity IN $polarities AND it.scope IN $scopes))
  AND ($modality IS NULL OR it.assertion_modality = $modality))
