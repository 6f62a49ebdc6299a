// Null if the claim's object cannot be compared with a value that was given.
({{has_triple(it)}}
  AND ($predicate IS NULL OR toLower(it.predicate) = toLower($predicate))
  AND ($contains IS NULL OR toLower(it.object_text) CONTAINS toLower($contains))
  AND all(value IN $comparisons WHERE [numbers IN [[
    coalesce(it.object_number, toFloatOrNull(it.object_text)),
    CASE WHEN value.unit IS NULL THEN value.number ELSE value.in_units[it.object_unit] END
  ]] | CASE value.sign
    WHEN '>' THEN coalesce(it.object_date >= value.end, numbers[0] > numbers[1])
    WHEN '<' THEN coalesce(it.object_date < value.start, numbers[0] < numbers[1])
    ELSE toLower(it.object_text) = value.text OR coalesce(
      value.start <= it.object_date < value.end, numbers[0] = numbers[1],
      CASE WHEN value.number IS NULL AND value.start IS NULL THEN false END
    )
  END][0]))
