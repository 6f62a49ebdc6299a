// Null if the claim's object cannot be compared with a value that was given.
({{has_triple(it)}}
  AND ($predicate IS NULL OR toLower(it.predicate) = toLower($predicate))
  AND ($contains IS NULL OR toLower(it.object_text) CONTAINS toLower($contains))
  AND all(value IN $comparisons WHERE [number IN [
    CASE WHEN value.unit IS NULL OR toLower(it.object_unit) = value.unit
      THEN coalesce(it.object_number, toFloatOrNull(it.object_text)) END
  ] | CASE value.sign
    WHEN '>' THEN coalesce(it.object_date >= value.end, number > value.number)
    WHEN '<' THEN coalesce(it.object_date < value.start, number < value.number)
    ELSE toLower(it.object_text) = value.text OR coalesce(
      value.start <= it.object_date < value.end, number = value.number,
      CASE WHEN value.number IS NULL AND value.start IS NULL THEN false END
    )
  END][0]))
