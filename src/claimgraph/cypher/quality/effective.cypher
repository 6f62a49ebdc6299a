{{claims_in_scope(claim)}}
WITH {{effective_confidence(claim)}} AS confidence
WITH {{tenth(confidence)}} AS band, count(*) AS total
RETURN [band, total] AS row
