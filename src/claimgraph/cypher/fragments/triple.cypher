// A triple that `structure` has since replaced is on a closed loop.
[held IN CASE
  WHEN {{has_triple(it)}} THEN [it {.predicate, .object_text, .object_number, .object_unit, .object_date}]
  WHEN it.triple_since > $at
    THEN [(it)-[former:WAS_STRUCTURED]->() WHERE {{open(former)}} | properties(former)]
  ELSE [] END
| held {.predicate, .object_text, .object_number, .object_unit, object_date: toString(held.object_date)}][0]
