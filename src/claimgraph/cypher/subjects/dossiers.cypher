// All else that is recorded of who each subject is.
UNWIND $ids AS id
MATCH (subject:Subject {id: id})
RETURN [id, {
  broader_ids: COLLECT {
    MATCH (subject)-[link:FALLS_UNDER|WAS_FALLS_UNDER]->(external) WHERE {{stamp_in_view(link)}}
    RETURN DISTINCT external.key ORDER BY external.key
  },
  ruled_out_ids: COLLECT {
    MATCH (subject)-[link:RULED_OUT|WAS_RULED_OUT]->(external) WHERE {{stamp_in_view(link)}}
    RETURN DISTINCT external.key ORDER BY external.key
  },
  candidates: COLLECT {
    MATCH (subject)-[link:MIGHT_BE|WAS_MIGHT_BE]->(external) WHERE {{stamp_in_view(link)}}
    WITH DISTINCT link {.confidence, .label, .description, key: external.key} AS candidate
    RETURN candidate ORDER BY candidate.confidence DESC, candidate.key
  },
  lookups: COLLECT {
    MATCH (subject)-[link:LOOKED_UP|WAS_LOOKED_UP]->(authority) WHERE {{stamp_in_view(link)}}
    WITH DISTINCT link {
      .outcome, .why, .resolver, .actor, at: toString(link.at), authority: authority.key
    } AS lookup
    RETURN lookup ORDER BY lookup.authority, lookup.at
  },
  merged: COLLECT {
    MATCH (subject)-[link:NAMED|WAS_NAMED]->()
    WHERE {{stamp_in_view(link)}} AND link.preferred AND link.home IS NOT NULL
    WITH link.home AS home, min(link.text) AS name
    RETURN {id: home, name: name} ORDER BY name, home
  }
}] AS row
