MATCH (particle:Particle) WHERE particle.predicate IS NOT NULL AND particle.object_unit IS NOT NULL
RETURN DISTINCT particle.object_unit AS unit
