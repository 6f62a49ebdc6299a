// The pins that no catalogue has described yet, and those of subjects that go by their id.
MATCH (subject:Subject)-[pin:IDENTIFIED_BY]->(external:ExternalId)
WHERE external.namespace IN $namespaces AND pin.visibility IN $labels
  AND (NOT (subject)-[:DESCRIBED_BY]->(external)
       OR subject.canonical_name IN [external.id, external.key])
WITH DISTINCT subject, external
ORDER BY subject.canonical_name IN [external.id, external.key] DESC, external.key
RETURN collect([subject.id, external.key]) AS rows
