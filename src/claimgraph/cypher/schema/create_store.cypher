MERGE (store:Store {id: 'store'})
ON CREATE SET
  store.seq = 0,
  store.at = datetime.truncate('microsecond', datetime.realtime('Z')),
  store.format_version = 0,
  store.labels = ['shared'],
  store.embedding_model = $profile.model,
  store.embedding_dim = $profile.dim,
  store.embedding_normalization = $profile.normalization
RETURN store.embedding_dim AS dim
