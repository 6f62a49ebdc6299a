// The pairs of believed claims that a model has called contradictions.
MATCH (first)-[comparison:COMPARED_WITH {verdict: 'CONTRADICTION'}]->(second)
WHERE all(claim IN [first, second] WHERE {{believed(claim)}} AND {{particle_in_view(claim)}})
RETURN collect([first.id, second.id]) AS rows
