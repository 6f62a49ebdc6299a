// Each claim's nearest believed claims. Neo4j reports a cosine as (1 + cos) / 2.
UNWIND $ids AS id
MATCH (claim:Particle {id: id}) WHERE claim.searchable AND {{believed(claim)}}
MATCH (near:Particle)
SEARCH near IN (
  VECTOR INDEX particle_embedding FOR claim.embedding
  WHERE near.visibility IN $labels AND near.searchable = true
    AND near.believed_from <= $at AND near.believed_until > $at
  LIMIT $fetch
)
WITH id, near, 2 * vector.similarity.cosine(claim.embedding, near.embedding) - 1 AS cosine
WHERE near.id <> id AND cosine >= $floor
RETURN collect([id, near.id, cosine]) AS rows
