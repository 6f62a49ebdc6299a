"""Effective confidence: how far a stored confidence is believed at the time of reading."""

from datetime import datetime

from claimgraph.domain.base import Model
from claimgraph.domain.confidence import Decay
from claimgraph.domain.source_types import EXTRACTORS

SECONDS_PER_DAY = 86_400


class TrustPolicy(Model):
    """Weights by extractor, and decay by source type. What is not listed counts in full."""

    extractor_weights: dict[str, float]
    decay: dict[str, Decay]

    def effective_confidence(
        self,
        confidence: float,
        extractor: str | None,
        source_type: str,
        published_at: datetime | None,
        now: datetime,
    ) -> float:
        """What one piece of evidence is worth. Reads use the equal Cypher fragment."""
        value = confidence * self.extractor_weights.get(extractor or "", 1.0)
        if published_at and source_type in self.decay:
            age_days = (now - published_at).total_seconds() / SECONDS_PER_DAY
            value *= self.decay[source_type].factor(age_days)
        return value


# The standard's defaults, and a low weight for sentences that no model has read.
DEFAULT_POLICY = TrustPolicy(
    extractor_weights={"general-extractor": 0.7, "verbatim": 0.5, **dict(EXTRACTORS.values())},
    decay={
        "REDDIT_POST": Decay(60.0, 0.10),
        "GITHUB_REPO": Decay(365.0, 0.40),
        "GITHUB_GIST": Decay(180.0, 0.20),
        "GITHUB_PAGES": Decay(365.0, 0.25),
    },
)
