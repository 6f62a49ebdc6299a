// The particle comes after the cursor, newest first.
(it.asserted_at <= $after_key AND (it.asserted_at < $after_key OR it.id < $after_id))
