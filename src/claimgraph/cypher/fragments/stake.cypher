// What tells how much a claim matters: its confidence, and how many inferences rest on it.
[it.confidence, size([
  (it)<-[:DERIVED_FROM]-(inference) WHERE {{believed(inference)}} AND {{particle_known(inference)}} | 1
])]
