// Every subject's names and ids. One row holds them all, which is far quicker to send.
MATCH (subject:Subject)
WITH subject, [spelling IN {{names(subject)}} | spelling.text] AS names WHERE names <> []
RETURN collect([
  subject.id,
  names,
  [(subject)-[pin:IDENTIFIED_BY|WAS_IDENTIFIED_BY]->(external) WHERE {{stamp_in_view(pin)}}
    | [external.key] + coalesce(pin.same_as, [])],
  [(subject)-[guess:MIGHT_BE|WAS_MIGHT_BE]->(external) WHERE {{stamp_in_view(guess)}}
    | [external.key, guess.confidence]]
]) AS rows
