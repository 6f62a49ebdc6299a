// The particle is a believed claim about the world that can be true or false.
(it.searchable AND it.assertion_modality = 'FALSIFIABLE' AND it.particle_type = 'CLAIM'
  AND {{believed(it)}} AND {{particle_in_view(it)}})
