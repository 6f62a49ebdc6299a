(it.extraction_status = 'IN_PROGRESS' AND it.lease_owner = $worker)
