MATCH (store:Store {id: 'store', reembedding_to: $target})
SET store.embedding_model = $profile.model,
    store.embedding_dim = $profile.dim,
    store.embedding_normalization = $profile.normalization
REMOVE store.reembedding_to, store.reembedded_through
RETURN true AS finished
