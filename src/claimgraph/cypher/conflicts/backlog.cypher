RETURN [
  COUNT { (:Particle {conflicts_checked: false}) },
  COUNT { (:Particle {awaits_judge: true}) }
] AS backlog
