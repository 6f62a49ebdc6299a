MATCH ()-[account:CLASSED_AS|WAS_CLASSED_AS|DESCRIBED_BY|WAS_DESCRIBED_BY]->(giver)
WHERE {{stamp_in_view(account)}}
WITH CASE WHEN giver:Class THEN giver.key ELSE account.subject_class END AS class
WHERE class IS NOT NULL
RETURN DISTINCT class ORDER BY class
