MATCH (particle:Particle) WHERE {{eligible(particle)}} AND {{particle_in_view(particle)}}
WITH particle ORDER BY vector.similarity.cosine(particle.embedding, $vector) DESC LIMIT $pool
RETURN collect({{nominee(particle)}}) AS rows
