// A subject is built from the names and pins in view, never from the copies on its node.
it {
  .id, .description, .subject_class,
  names: COLLECT {
    MATCH (it)-[naming:NAMED|WAS_NAMED]->()
    WHERE {{stamp_in_view(naming)}}
    RETURN naming.text ORDER BY naming.preferred DESC, naming.since, naming.text
  },
  external_ids: [
    (it)-[pin:IDENTIFIED_BY|WAS_IDENTIFIED_BY]->(external) WHERE {{stamp_in_view(pin)}}
    | external {.key, .namespace, .id, .uri, confidence: pin.confidence, confirmed: pin.confirmed}
  ]
}
