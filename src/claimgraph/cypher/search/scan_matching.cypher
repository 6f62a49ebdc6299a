// When few claims pass the filters, it is quicker to find those than to measure all.
{{each_claim(particle)}}
WITH particle WHERE {{eligible(particle)}}
WITH collect(particle) AS found
RETURN {{best_among(found)}} AS rows
