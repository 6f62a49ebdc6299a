"""Cited, dated, confidence-scored claims in a Neo4j graph."""
