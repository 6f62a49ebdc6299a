"""The extractor that needs no model: it keeps the sentences that stand alone."""

from claimgraph.extractors.verbatim.extractor import VerbatimExtractor

__all__ = ["VerbatimExtractor"]
