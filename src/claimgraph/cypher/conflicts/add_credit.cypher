MATCH (store:Store {id: 'store'})
SET store.judge_credit = coalesce(store.judge_credit, 0) + $claims
