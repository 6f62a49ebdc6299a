// The Wikidata ids of subjects with claims, each with its description if it has been looked up.
{{subjects_in_scope(subject)}}
MATCH (subject)-[pin:IDENTIFIED_BY|WAS_IDENTIFIED_BY]->(external)
WHERE external.namespace = 'wikidata' AND {{stamp_in_view(pin)}} AND NOT {{is_phantom(subject)}}
WITH subject, pin, external ORDER BY pin.confirmed, pin.confidence, subject.id
RETURN collect([subject.id, external.key, head([
  (subject)-[account:DESCRIBED_BY|WAS_DESCRIBED_BY]->(external)
  WHERE {{stamp_in_view(account)}} AND account.description IS NOT NULL | account.description
])]) AS rows
