"""A scope as the parameters that the fragment `eligible` reads."""

from collections.abc import Collection
from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import Any

from claimgraph.domain.claim_filter import ClaimScope, Comparand
from claimgraph.domain.claims import Polarity, Scope
from claimgraph.domain.view import Vantage


@dataclass(frozen=True, slots=True)
class Filters:
    """A scope, with its subject found, its tags expanded and its units converted."""

    scope: ClaimScope
    subject_id: str | None
    # In lower case. A claim passes with one of `tags`, or with a tag that begins as a `tag_paths`.
    tags: Collection[str]
    tag_paths: Collection[str]
    comparisons: Collection[tuple[str, Comparand]]

    @property
    def selective(self) -> bool:
        """Whether few claims are likely to pass."""
        return bool(self.tags) or self.scope.where.structural

    def parameters(self, vantage: Vantage) -> dict[str, Any]:
        scope, where = self.scope, self.scope.where
        days = where.recency_window_days
        return {
            "subject_id": self.subject_id,
            "polarities": list(Polarity) if scope.include_non_asserted else [Polarity.ASSERTED],
            "scopes": list(Scope) if scope.include_document_meta else [Scope.WORLD],
            "modality": scope.assertion_modality,
            "uncertainty": where.uncertainty_nature,
            "unexpired_at": vantage.on or vantage.now,
            "published_since": None if days is None else vantage.now - timedelta(days),
            "tags": list(self.tags),
            "tag_paths": list(self.tag_paths),
            "several_labels": len(vantage.labels) > 1,
            "structural": where.structural,
            "triples_only": where.structural,
            "predicate": where.predicate,
            "contains": where.object_contains,
            "comparisons": [{"sign": sign, **asdict(value)} for sign, value in self.comparisons],
        }
