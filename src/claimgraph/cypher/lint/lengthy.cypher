// The claims that are far longer than their extractor's median, or may be several sentences.
{{claims_in_scope(claim)}}
WITH coalesce(claim.extractor, '') AS extractor, collect(claim) AS claims,
     percentileDisc(size(claim.content), 0.5) AS median
UNWIND claims AS claim
WITH claim.id AS id, claim.content AS text, median
WHERE size(text) > $times * median OR size(split(text, $stops)) > 1
RETURN collect([id, text, median]) AS rows
