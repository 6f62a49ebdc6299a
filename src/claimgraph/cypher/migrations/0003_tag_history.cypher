// Format 1 could only add tags, and dated the last few of the list.
MATCH (particle:Particle) WHERE particle.late_tags_since IS NOT NULL
SET particle.tags_changed = particle.tags[size(particle.tags) - size(particle.late_tags_since)..],
    particle.tags_changed_at = particle.late_tags_since
REMOVE particle.late_tags_since;
