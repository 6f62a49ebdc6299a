"""The general extractor: claims from any prose, read by a language model."""

from claimgraph.extractors.general.extractor import GeneralExtractor

__all__ = ["GeneralExtractor"]
