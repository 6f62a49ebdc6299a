// The listed properties can be filtered on inside a search. Binary quantisation, the default,
// loses more of the true neighbours than scalar does.
CREATE VECTOR INDEX particle_embedding IF NOT EXISTS FOR (n:Particle) ON n.embedding
WITH [n.visibility, n.searchable, n.believed_from, n.believed_until, n.holds_from, n.holds_until]
OPTIONS {indexConfig: {
  `vector.dimensions`: $dim,
  `vector.similarity_function`: 'cosine',
  `vector.quantization.type`: 'scalar'
}}
