"""Turning passages of a source into candidate claims."""
