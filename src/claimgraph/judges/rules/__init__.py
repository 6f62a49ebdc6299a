"""The judge that needs no model."""

from claimgraph.judges.rules.judge import Rules

__all__ = ["Rules"]
