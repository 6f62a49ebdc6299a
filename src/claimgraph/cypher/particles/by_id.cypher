UNWIND $ids AS id
MATCH (particle:Particle {id: id}) WHERE {{particle_in_view(particle)}}
RETURN collect({{particle(particle)}}) AS rows
