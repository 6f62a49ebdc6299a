MATCH (store:Store {id: 'store'})
RETURN [
  COUNT { (:Particle {conflicts_checked: false}) },
  COUNT { (claim:Particle) WHERE claim.awaits_judge <= datetime.realtime() },
  coalesce(store.judge_credit, 0)
] AS backlog
