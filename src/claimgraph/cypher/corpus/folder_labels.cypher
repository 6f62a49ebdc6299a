// Oldest first, so that a folder's latest label is the last.
MATCH (entry:CorpusEntry) WHERE entry.labelled_folder IS NOT NULL
WITH entry.labelled_folder AS folder, entry.visibility AS label, max(entry.created_at) AS latest
RETURN [folder, label] AS row ORDER BY latest
