UNWIND $ids AS id
MATCH (claim:Particle {id: id}) WHERE {{particle_in_view(claim)}}
RETURN collect([id, {{stake(claim)}}]) AS rows
