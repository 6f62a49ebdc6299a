"""Claims from catalogues' records, with no model."""

from claimgraph.extractors.catalogues.extractor import RecordExtractor

__all__ = ["RecordExtractor"]
