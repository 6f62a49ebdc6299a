RETURN [
  COUNT { (:Particle {conflicts_checked: false}) },
  COUNT { (claim:Particle) WHERE claim.awaits_judge <= datetime.realtime() }
] AS backlog
