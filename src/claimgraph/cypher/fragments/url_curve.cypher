// The shortest half-life and the lowest floor of the rules that match the entry's URI, or null.
reduce(least = null, rule IN [rule IN $url_decay WHERE it.uri =~ rule[2]] |
  [part IN [0, 1] | coll.min([coalesce(least, rule)[part], rule[part]])])
