MATCH (held)-[stance:DISPUTES|WAS_DISPUTES]->(claim)
WHERE {{open(stance)}} AND all(end IN [held, claim] WHERE {{believed(end)}} AND {{particle_known(end)}})
RETURN DISTINCT claim.id AS id LIMIT $limit
