// It lost by a ruling, and the claim that prevailed, or a successor of that, is still believed.
(it.status = 'PROVENANCE_STALE' AND EXISTS { (it)<-[:SUPERSEDES]-+(:Particle {status: 'ACTIVE'}) })
