MATCH (external:ExternalId)
WITH external.namespace AS namespace, collect(external) AS ids
WHERE any(external IN ids WHERE EXISTS {
  (external)<-[pin:IDENTIFIED_BY|WAS_IDENTIFIED_BY]-() WHERE {{stamp_in_view(pin)}}
})
RETURN namespace ORDER BY namespace
