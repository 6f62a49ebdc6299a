MATCH (pair:Particle) USING INDEX pair:Particle(wordings)
WHERE pair.wordings IS NOT NULL AND {{pair_open(pair)}}
MATCH (first)<-[:INVOLVES {place: 0}]-(pair)-[:INVOLVES {place: 1}]->(second)
WHERE all(side IN [first, second] WHERE {{particle_known(side)}})
  AND any(side IN [first, second] WHERE {{particle_in_view(side)}})
RETURN collect(pair {
  .id, .clash, .judge, first_id: first.id, second_id: second.id,
  opened_at: toString(pair.asserted_at),
  deferred_at: CASE WHEN pair.deferred_at <= $at THEN toString(pair.deferred_at) END
}) AS rows
