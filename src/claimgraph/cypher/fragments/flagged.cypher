// A claim with its `problems`, or null if it has none.
CASE WHEN problems <> [] THEN [it.id, problems, {{stake(it)}}] END
