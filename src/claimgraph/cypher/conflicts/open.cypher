// The record is never believed, so no query finds it.
UNWIND $rows AS row
MATCH (first:Particle {id: row.first_id})
MATCH (second:Particle {id: row.second_id})
WITH row, first, second, coll.min([first.id, second.id]) + coll.max([first.id, second.id]) AS key,
     coll.distinct([label IN [first.visibility, second.visibility] WHERE label <> 'shared']) AS labels
WHERE NOT EXISTS { (:Particle {open_pair: key}) }
CREATE (pair:Particle {
  id: row.id, open_pair: key, wordings: row.wordings, clash: row.clash, judge: row.judge,
  content: 'Two claims conflict.', particle_type: 'CONFLICT', schema_version: first.schema_version,
  status: 'INCONSISTENCY', status_since: $at, asserted_at: $at, asserted_by: row.judge,
  visibility: coalesce(labels[0], 'shared'), second_visibility: labels[1],
  confidence: coll.min([first.confidence, second.confidence]), calibration_source: 'EXTRACTOR_DIRECT',
  assertion_modality: 'FALSIFIABLE', polarity: 'ASSERTED', scope: 'WORLD',
  uncertainty_nature: 'EPISTEMIC', searchable: false, conflicts_checked: true,
  believed_from: $at, believed_until: $at, holds_from: $beginning, holds_until: $end
})
CREATE (first)<-[:INVOLVES {since: $at, place: 0}]-(pair)-[:INVOLVES {since: $at, place: 1}]->(second)
RETURN [pair.id, first.visibility, second.visibility] AS row
