// With no index: the nearest eligible particles, and those that hold the weightiest terms.
// Sorting comes first, so that only the leaders are checked for eligibility.
COLLECT {
  CALL (it) {
    UNWIND it AS candidate
    WITH candidate, vector.similarity.cosine(candidate.embedding, $vector) AS merit
    ORDER BY merit DESC
    WITH candidate WHERE {{eligible(candidate)}} AND {{particle_in_view(candidate)}}
    RETURN candidate LIMIT $pool
    UNION
    UNWIND it AS candidate
    WITH candidate, candidate.terms AS terms
    WITH candidate, reduce(sum = 0, term IN $terms |
      CASE WHEN terms CONTAINS term[0] THEN sum + term[1] ELSE sum END) AS merit
    WHERE merit > 0
    WITH candidate ORDER BY merit DESC
    WITH candidate WHERE {{eligible(candidate)}} AND {{particle_in_view(candidate)}}
    RETURN candidate LIMIT $pool
  }
  RETURN {{nominee(candidate)}}
}
