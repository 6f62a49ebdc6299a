// The latest gesture on each card whose key begins so.
MATCH (gesture:Gesture) WHERE gesture.at <= $at AND gesture.card STARTS WITH $prefix
WITH gesture ORDER BY gesture.at DESC
WITH gesture.card AS card, head(collect(gesture)) AS latest
RETURN collect([card, latest.name, toString(latest.until)]) AS rows
