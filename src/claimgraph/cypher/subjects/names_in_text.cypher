// The names that begin with one of a text's words and occur in it, each with one spelling.
UNWIND $words AS word
CALL (word) {
  MATCH (name:Name {key: word})
  RETURN name
  UNION ALL
  MATCH (name:Name) WHERE name.key STARTS WITH word + ' '
  WITH name WHERE $text CONTAINS name.key
  RETURN name
}
MATCH (name)<-[naming:NAMED]-() WHERE naming.visibility IN $labels AND naming.weak IS NULL
WITH name, naming ORDER BY naming.since, naming.text
WITH name, collect(naming.text) AS spellings
RETURN [name.key, spellings[0]] AS row
