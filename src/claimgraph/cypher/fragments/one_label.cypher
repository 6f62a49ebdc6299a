// Of a claim that is stored under several labels, only the copies under the best one's go on.
WITH it, confidence, coll.sort([
  (it)-[filed:ABOUT|WAS_ABOUT]->(subject) WHERE {{open(filed)}} | subject.canonical_name
]) AS about
ORDER BY confidence DESC, it.visibility
WITH it.content_key AS wording, about, collect([it, confidence]) AS copies
UNWIND [copy IN copies WHERE copy[0].visibility = copies[0][0].visibility] AS kept
WITH kept[0] AS it, kept[1] AS confidence
