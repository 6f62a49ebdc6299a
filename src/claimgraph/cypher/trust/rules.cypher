MATCH (rule:TrustRule) WHERE rule.standing IS NOT NULL AND rule.visibility IN $labels
WITH rule ORDER BY rule.policy_provenance, rule.kind, rule.ref, rule.asserted_at
RETURN rule {
  .id, .kind, .ref, .value, .domain, .half_life_days, .policy_provenance, .asserted_by, .event_id,
  asserted_at: toString(rule.asserted_at),
  basis: head([(:Event {id: rule.event_id})-[:EXPLAINED_BY]->(reason) | reason.text])
} AS rule
