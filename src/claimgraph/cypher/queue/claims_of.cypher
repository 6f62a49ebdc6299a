MATCH (gesture:Gesture {card: $card})
MATCH (:Event {id: gesture.event_id})-[:TOUCHED]->(claim:Particle) WHERE claim.visibility IN $labels
RETURN DISTINCT claim.id AS id
