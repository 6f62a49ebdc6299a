it {
  .seq, .format_version, .labels, at: toString(it.at),
  profile: CASE WHEN it.reembedding_to IS NULL THEN {
    model: it.embedding_model, dim: it.embedding_dim, normalization: it.embedding_normalization
  } END
}
