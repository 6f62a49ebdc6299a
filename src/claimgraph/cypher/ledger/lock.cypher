// Setting a property takes the node's write lock, which is held until the transaction ends.
// The clock is the database's, so that writers on several machines agree.
MATCH (store:Store {id: 'store'})
SET store.locked = true
REMOVE store.locked
WITH store
RETURN {head: {{head(store)}}, clock: datetime.realtime('Z')} AS locked
