MATCH (store:Store {id: 'store', reembedding_to: $target})
SET store.reembedded_through = $rows[-1][0]
WITH store
UNWIND $rows AS row
MATCH (particle:Particle {id: row[0]})
CALL db.create.setNodeVectorProperty(particle, 'embedding', row[1])
RETURN count(*) AS replaced
