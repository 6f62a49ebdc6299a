CASE WHEN it.aleatory_since > $at THEN 'EPISTEMIC' ELSE it.uncertainty_nature END
