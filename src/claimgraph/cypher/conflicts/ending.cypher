MATCH (pair:Particle) WHERE pair.id STARTS WITH $prefix AND pair.retired_at <= $at
  AND pair.ending IS NOT NULL AND {{particle_in_view(pair)}}
MATCH (pair)<-[:TOUCHED {status: 'RETRACTED'}]-(event)
RETURN [pair.ending, event.actor, [(pair)-[:INVOLVES]->(side) | side.id]] AS row LIMIT 1
