"""Turning the bytes of a source into a document, and a document into chunks."""
