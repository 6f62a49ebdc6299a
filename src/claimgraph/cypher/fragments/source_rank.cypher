// Of evidence in the snapshot `cited` of the entry `origin`. `stated` holds the statements on its
// entry, its author and its type.
[stated IN [[
  ref IN [
    'CORPUS_ENTRY ' + origin.id,
    'AUTHOR ' + coalesce(it.author_id, cited.author_id),
    'SOURCE_TYPE ' + origin.source_type
  ] | coll.min([
    rule IN $ranks.statements[ref]
    WHERE rule[0] IN ['general', $ranks.domains[origin.source_type]] OR rule[0] IN origin.tags
    | rule[1]
  ])
]] | coalesce(stated[0], stated[1], coll.min([
  coalesce(stated[2], 1.0),
  coll.max([0.0, coalesce({{host_score(origin)}}, 1.0) + coll.min([
    rules IN $ranks.modifiers
    | reduce(sum = 0.0, rule IN rules | CASE WHEN origin.uri =~ rule[0] THEN sum + rule[1] ELSE sum END)
  ])])
]))][0]
