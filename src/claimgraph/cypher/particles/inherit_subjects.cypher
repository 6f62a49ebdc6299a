// A successor is about what its claim was about, wherever a curator has filed that.
MATCH (new:Particle {id: $new_id, asserted_at: $at})
MATCH (:Particle {id: $old_id})-[filed:ABOUT|ALSO_ABOUT]->(subject)
CREATE (new)-[copy:$(type(filed))]->(subject)
SET copy = filed {.mention, .role, .place, .home, since: $at}
