CREATE CONSTRAINT slot_key IF NOT EXISTS FOR (n:Slot) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT particle_open_pair IF NOT EXISTS FOR (n:Particle) REQUIRE n.open_pair IS UNIQUE;
CREATE CONSTRAINT trust_rule_id IF NOT EXISTS FOR (n:TrustRule) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT lens_name IF NOT EXISTS FOR (n:Lens) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT taxonomy_name IF NOT EXISTS FOR (n:Taxonomy) REQUIRE n.name IS UNIQUE;

CREATE INDEX trust_rule_standing IF NOT EXISTS FOR (n:TrustRule) ON n.standing;
CREATE INDEX particle_conflicts_checked IF NOT EXISTS FOR (n:Particle) ON n.conflicts_checked;
CREATE INDEX particle_awaits_judge IF NOT EXISTS FOR (n:Particle) ON n.awaits_judge;
CREATE INDEX particle_wordings IF NOT EXISTS FOR (n:Particle) ON n.wordings;
CREATE INDEX particle_predicate IF NOT EXISTS FOR (n:Particle) ON n.predicate;
CREATE INDEX particle_context_fingerprint IF NOT EXISTS FOR (n:Particle) ON n.context_fingerprint;
