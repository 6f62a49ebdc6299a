UNWIND $ids AS id
MATCH (particle:Particle {id: id})
RETURN collect([
  id, particle.visibility, {{believed(particle)}},
  [(particle)-[filed:ABOUT|WAS_ABOUT]->(subject) WHERE {{open(filed)}} | subject.id],
  [(particle)-[stance:ENDORSES|DISPUTES|WAS_ENDORSES|WAS_DISPUTES]->(target)
    WHERE {{open(stance)}} AND target.visibility IN $labels | stance.holder],
  particle.properties
]) AS rows
