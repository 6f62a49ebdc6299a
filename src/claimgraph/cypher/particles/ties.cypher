// What joins each particle to others in view: equivalents, open conflicts and stances on it.
UNWIND $ids AS id
MATCH (particle:Particle {id: id})
WITH id,
  [(particle)-[link:CO_EVIDENTIAL|WAS_CO_EVIDENTIAL]-(same)
    WHERE {{open(link)}} AND same.visibility IN $labels
    | [same.id, {{believed(same)}}]] AS equivalents,
  [(particle)<-[:INVOLVES]-(pair)-[:INVOLVES]->(rival)
    WHERE {{pair_open(pair)}} AND {{particle_known(rival)}}
    | [toString(pair.asserted_at), pair.id, rival.id]] AS rivals,
  [(particle)<-[stance:ENDORSES|DISPUTES|WAS_ENDORSES|WAS_DISPUTES]-(held)
    WHERE {{open(stance)}} AND {{believed(held)}} AND {{particle_known(held)}}
    | stance {.holder, .magnitude, position: replace(type(stance), 'WAS_', ''), particle_id: held.id}
  ] AS stances
WHERE equivalents <> [] OR rivals <> [] OR stances <> []
RETURN collect([id, equivalents, rivals, stances]) AS rows
