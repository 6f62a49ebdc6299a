MATCH (store:Store {id: 'store'})
RETURN {{head(store)}} AS head
