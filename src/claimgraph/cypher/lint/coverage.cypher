// The subjects with no believed claim, and those with an outside id and few. The LIMIT keeps a hub
// as quick as any other.
{{subjects_in_scope(subject)}}
WITH subject, COUNT {
  MATCH (subject)<-[filed:ABOUT|WAS_ABOUT]-(claim)
  WHERE {{open(filed)}} AND {{believed(claim)}} AND {{particle_in_view(claim)}}
  RETURN claim LIMIT $enough
} AS claims
WHERE CASE WHEN claims = $enough THEN false
  WHEN claims = 0 THEN {{subject_in_view(subject)}}
  ELSE EXISTS { (subject)-[pin:IDENTIFIED_BY|WAS_IDENTIFIED_BY]->() WHERE {{stamp_in_view(pin)}} } END
RETURN collect([claims, subject.id]) AS rows
