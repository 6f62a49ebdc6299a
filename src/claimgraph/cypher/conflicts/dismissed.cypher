// Each dismissal of one of these wordings, with the subjects that its two claims now have.
UNWIND $wordings AS wordings
MATCH (pair:Particle {wordings: wordings}) WHERE pair.ending IN $dismissals
RETURN [wordings, [(pair)-[:INVOLVES]->()-[:ABOUT]->(subject) | subject.id]] AS row
