// Yields each believed particle in view: those of $particle_ids, or all if that is null.
CALL () {
  WHEN $particle_ids IS NULL THEN MATCH (it:Particle) RETURN it
  ELSE UNWIND $particle_ids AS id MATCH (it:Particle {id: id}) RETURN it
}
WITH it WHERE {{believed(it)}} AND {{particle_in_view(it)}}
