RETURN {
  particles: COUNT { (:Particle) },
  subjects: COUNT { (:Subject) },
  entries: COUNT { (:CorpusEntry) },
  events: COUNT { (:Event) }
} AS counts
