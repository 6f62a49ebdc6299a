UNWIND $wordings AS wordings
MATCH (pair:Particle {wordings: wordings}) WHERE pair.ending IN $dismissals
RETURN DISTINCT wordings
