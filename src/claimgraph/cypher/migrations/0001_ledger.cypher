// The vector index is made apart from these, because its width is the embedding model's.
CREATE CONSTRAINT store_id IF NOT EXISTS FOR (n:Store) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT migration_number IF NOT EXISTS FOR (n:Migration) REQUIRE n.number IS UNIQUE;
CREATE CONSTRAINT subject_id IF NOT EXISTS FOR (n:Subject) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT name_key IF NOT EXISTS FOR (n:Name) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT external_id_key IF NOT EXISTS FOR (n:ExternalId) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT class_key IF NOT EXISTS FOR (n:Class) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT authority_key IF NOT EXISTS FOR (n:Authority) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT particle_id IF NOT EXISTS FOR (n:Particle) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT corpus_entry_id IF NOT EXISTS FOR (n:CorpusEntry) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT corpus_entry_key IF NOT EXISTS FOR (n:CorpusEntry) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT snapshot_id IF NOT EXISTS FOR (n:Snapshot) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT event_id IF NOT EXISTS FOR (n:Event) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT event_seq IF NOT EXISTS FOR (n:Event) REQUIRE n.seq IS UNIQUE;

CREATE TEXT INDEX name_search_form IF NOT EXISTS FOR (n:Name) ON n.search_form;
CREATE INDEX particle_content_key IF NOT EXISTS FOR (n:Particle) ON n.content_key;
CREATE INDEX particle_asserted_at IF NOT EXISTS FOR (n:Particle) ON n.asserted_at;
CREATE INDEX about_moved_name IF NOT EXISTS FOR ()-[r:ABOUT]-() ON r.moved_name;
CREATE INDEX corpus_entry_created_at IF NOT EXISTS FOR (n:CorpusEntry) ON n.created_at;
CREATE INDEX corpus_entry_handles IF NOT EXISTS FOR (n:CorpusEntry) ON n.handles;
CREATE INDEX corpus_entry_labelled_folder IF NOT EXISTS FOR (n:CorpusEntry) ON n.labelled_folder;
CREATE INDEX snapshot_content_hash IF NOT EXISTS FOR (n:Snapshot) ON n.content_hash;
CREATE INDEX snapshot_extraction_status IF NOT EXISTS FOR (n:Snapshot) ON n.extraction_status;

// `terms` is already split and stemmed, by the code that also reads questions.
CREATE FULLTEXT INDEX particle_terms IF NOT EXISTS FOR (n:Particle) ON EACH [n.terms]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}};
