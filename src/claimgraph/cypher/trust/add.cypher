CREATE (rule:TrustRule)
SET rule = $fields, rule.asserted_at = $at, rule.standing = $fields.policy_provenance
