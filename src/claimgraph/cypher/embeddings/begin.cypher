// An interrupted change to the same model goes on from where it stopped.
MATCH (store:Store {id: 'store'})
SET store.reembedded_through =
      CASE WHEN store.reembedding_to = $target THEN store.reembedded_through ELSE '' END
SET store.reembedding_to = $target
RETURN store.reembedded_through AS through
