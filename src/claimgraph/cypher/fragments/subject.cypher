// A subject is built from the edges in view, never from the copies on its node.
// In `accounts`, a curator's word comes before a catalogue's, and its own before a merged one's.
it {
  .id,
  names: [spelling IN {{names(it)}} | spelling.text],
  accounts: [
    (it)-[account:CLASSED_AS|WAS_CLASSED_AS|DESCRIBED_BY|WAS_DESCRIBED_BY]->(giver)
    WHERE {{stamp_in_view(account)}}
    | [giver:ExternalId, account.home IS NOT NULL, giver.key, account.description,
       CASE WHEN giver:Class THEN giver.key ELSE account.subject_class END]
  ],
  external_ids: [
    (it)-[pin:IDENTIFIED_BY|WAS_IDENTIFIED_BY]->(external) WHERE {{stamp_in_view(pin)}}
    | pin {
      .confidence, .confirmed, .pinned_by, .why, .resolver, pinned_at: toString(pin.pinned_at),
      key: external.key, namespace: external.namespace, id: external.id, uri: external.uri
    }
  ]
}
