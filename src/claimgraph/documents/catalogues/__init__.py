"""Wikidata, Numista, Nomisma and GitHub: from an address to a reply, and on to records."""
