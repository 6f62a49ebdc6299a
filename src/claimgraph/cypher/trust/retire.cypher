UNWIND $ids AS id
MATCH (rule:TrustRule {id: id})
SET rule.retired_at = $at
REMOVE rule.standing
RETURN rule.visibility AS label
