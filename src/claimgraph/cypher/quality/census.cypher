// The believed claims, counted by all that the dashboard tells apart.
{{claims_in_scope(claim)}}
WITH claim.extractor AS extractor, claim.provider_model AS model,
     claim.calibration_source AS calibration, {{unchecked(claim)}} AS unchecked,
     {{has_triple(claim)}} AS triple, {{has_subject(claim)}} AS subject,
     EXISTS {
       (claim)-[evidence:EXTRACTED_FROM|WAS_EXTRACTED_FROM]->()
       WHERE {{open(evidence)}} AND evidence.quote IS NOT NULL
     } AS quote,
     claim.confidence AS confidence
WITH extractor, model, calibration, unchecked, triple, subject, quote,
     {{tenth(confidence)}} AS band, count(*) AS total, sum(confidence) AS confidence
RETURN {
  extractor: extractor, model: model, calibration: calibration, unchecked: unchecked,
  triple: triple, subject: subject, quote: quote, band: band, total: total, confidence: confidence
} AS row
