// Each link between equivalent claims, with whether its ends are believed.
MATCH (first)-[link:CO_EVIDENTIAL|WAS_CO_EVIDENTIAL]->(second)
WHERE {{open(link)}} AND all(claim IN [first, second] WHERE {{particle_known(claim)}})
RETURN collect([claim IN [first, second] | [claim.id, {{believed(claim)}}]]) AS rows
