MATCH (event:Event) WHERE event.id STARTS WITH $prefix AND {{event_in_view(event)}}
WITH event LIMIT $limit
RETURN [{{event(event)}}, [
  (event)-[touch:TOUCHED]->(record)
  | touch {.status, .status_reason, id: record.id, kind: head(labels(record))}
]] AS row
