// A reviewer's statement counts only in the cascade. Null `$lenses` means the adopted ones.
RETURN {
  rules: COLLECT {
    MATCH (rule:TrustRule {standing: 'OPERATOR_DIRECT'})
    RETURN [rule.visibility, [rule.kind, rule.ref, rule.value, rule.domain, rule.half_life_days]]
    ORDER BY rule.asserted_at
  },
  lenses: COLLECT {
    MATCH (lens:Lens) WHERE coalesce(lens.name IN $lenses, lens.adopted)
    RETURN [lens.visibility, lens.definition] ORDER BY lens.name
  }
} AS policy
