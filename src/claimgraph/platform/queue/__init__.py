"""The curation queue: what needs a curator, ranked, and the gestures that deal with it."""
