// A group outlives a member that retires, so the walk goes on through retired claims.
// DISTINCT makes it breadth first: a well-linked group has too many paths to try them all.
UNWIND $ids AS id
MATCH (particle:Particle {id: id})
CALL (particle) {
  MATCH (particle)
    (()-[step:CO_EVIDENTIAL|WAS_CO_EVIDENTIAL]-(next)
      WHERE {{open(step)}} AND {{particle_known(next)}})+
    (member)
  WITH DISTINCT member
  RETURN collect(member.id) AS members
}
RETURN collect([id, members]) AS rows
