CASE WHEN {{has_triple(it)}} THEN it {
  .predicate, .object_text, .object_number, .object_unit, object_date: toString(it.object_date)
} END
