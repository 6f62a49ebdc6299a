MATCH (store:Store {id: 'store'})
SET store.format_version = coll.max([store.format_version, $number])
MERGE (migration:Migration {number: $number})
ON CREATE SET migration.name = $name, migration.applied_at = datetime.realtime('Z')
