// The reader may see this name or pin, and it existed at the view's instant.
(it.visibility IN $labels AND {{open(it)}})
