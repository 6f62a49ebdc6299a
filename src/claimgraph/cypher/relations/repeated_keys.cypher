// Reads the index alone. The view is applied to the few claims that have these keys.
MATCH (claim:Particle) USING INDEX claim:Particle(content_key)
WHERE claim.content_key IS NOT NULL
WITH claim.content_key AS key, count(*) AS copies WHERE copies > 1
RETURN collect(key) AS keys
