UNWIND $ids AS id
MATCH (particle:Particle {id: id})-[relation:
  CO_EVIDENTIAL|PART_OF|SEQUENCE_IN|ENDORSES|DISPUTES
  |WAS_CO_EVIDENTIAL|WAS_PART_OF|WAS_SEQUENCE_IN|WAS_ENDORSES|WAS_DISPUTES
]-(other)
WITH id, particle, relation, other, replace(type(relation), 'WAS_', '') AS kind
WHERE kind IN $kinds AND {{open(relation)}}
  AND {{particle_in_view(particle)}} AND {{particle_in_view(other)}}
WITH id, relation, kind ORDER BY relation.since, kind, other.id
RETURN collect([id, relation {
  .created_by, .confidence, .holder, .magnitude, kind: kind,
  from_id: startNode(relation).id, to_id: endNode(relation).id,
  created_at: toString(relation.since)
}]) AS rows
