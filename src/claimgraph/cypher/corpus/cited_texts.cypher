MATCH (snapshot:Snapshot)
WHERE snapshot.text_hash IS NOT NULL AND EXISTS { (snapshot)<-[:EXTRACTED_FROM]-() }
RETURN DISTINCT {{rebuilding_text(snapshot)}} AS hash
