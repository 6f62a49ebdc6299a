{{each_claim(particle)}}
WITH particle WHERE {{in_scope(particle)}} AND {{particle_in_view(particle)}}
RETURN {
  claims: count(*),
  with_triple: count(CASE WHEN {{has_triple(particle)}} THEN 1 END),
  incomparable: count(CASE WHEN {{fits_triple(particle) if $structural else true}} IS NULL THEN 1 END)
} AS coverage
