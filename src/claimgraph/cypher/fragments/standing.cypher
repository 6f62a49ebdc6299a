// Whatever holds the particle's `status` and `status_reason` as of the view's instant:
// the particle itself, or the edge from the event that last changed them before then.
CASE WHEN it.status_since <= $at THEN it ELSE head(COLLECT {
  MATCH (it)<-[change:TOUCHED]-()
  WHERE change.status IS NOT NULL AND change.since <= $at
  RETURN change ORDER BY change.since DESC LIMIT 1
}) END
