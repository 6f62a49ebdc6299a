// One pass for all that a claim's own fields and subjects can show. A problem is a name and the
// text, if any, on which the rules in `domain` have the last word.
{{claims_in_scope(claim)}}
WITH claim, claim.calibration_source AS calibration, claim.schema_version AS version,
     claim.properties AS properties
WITH claim, calibration, version, [problem IN [
  CASE WHEN claim.holds_until <= $now THEN ['STALENESS', toString(claim.holds_until)] END,
  CASE WHEN NOT coalesce(version STARTS WITH $major, false)
    THEN ['SCHEMA_VERSION_MISMATCH', version] END,
  CASE WHEN {{has_subject(claim)}} THEN null
    WHEN claim.searchable AND claim.particle_type = 'CLAIM' THEN ['NO_SUBJECT', properties] END,
  CASE WHEN calibration = 'AGENT_ASSERTED' THEN [
    text IN [claim.content]
    WHERE size(text) > $max_chars OR size(split(text, $stops)) > $max_sentences
    | ['COMPOUND_ASSERTION', text]
  ][0] END,
  CASE WHEN {{has_triple(claim)}} THEN [
    held IN [[
      (claim)-[filed:ABOUT|WAS_ABOUT|ALSO_ABOUT|WAS_ALSO_ABOUT]->()
      WHERE filed.role = 'subject' AND filed.since <= $at | {{open(filed)}}
    ]] WHERE held <> [] AND NOT true IN held | ['STRUCTURED_CLAIM_SUBJECT_MISMATCH', null]
  ][0] END,
  CASE WHEN properties IS NOT NULL THEN ['BARE_PROPERTIES_KEY', properties] END
] WHERE problem IS NOT NULL] AS problems
WITH calibration, version, {{unchecked(claim)}} AS unchecked,
     count(*) AS total, collect({{flagged(claim)}}) AS flagged
RETURN [calibration, version, unchecked, total, flagged] AS row
