// A mark stays on the subjects that were marked, and holds for whatever they were merged into.
MATCH (one:Subject)-[mark:DISTINCT_FROM|WAS_DISTINCT_FROM]->(other) WHERE {{open(mark)}}
MATCH (one) (()-[ours:MERGED_INTO|WAS_MERGED_INTO]->() WHERE {{open(ours)}})* (our_heir)
MATCH (other) (()-[theirs:MERGED_INTO|WAS_MERGED_INTO]->() WHERE {{open(theirs)}})* (their_heir)
RETURN DISTINCT [our_heir.id, their_heir.id] AS pair
