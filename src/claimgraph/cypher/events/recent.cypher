MATCH (event:Event) WHERE event.seq > 0 AND {{event_in_view(event)}}
  AND ($type IS NULL OR event.type = $type)
WITH event ORDER BY event.seq DESC LIMIT $limit
RETURN {{event(event)}} AS event
