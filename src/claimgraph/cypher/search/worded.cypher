// The full-text index cannot filter, so ineligible claims take up places in the fetch.
CALL db.index.fulltext.queryNodes('particle_terms', $lucene, {limit: $fetch}) YIELD node
WITH collect(node) AS found
RETURN {{eligible_among(found)}} AS nomination
