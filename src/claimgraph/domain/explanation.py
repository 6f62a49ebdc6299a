"""A claim's effective confidence, factor by factor."""

from collections.abc import Sequence
from datetime import datetime

from claimgraph.domain.base import Model
from claimgraph.domain.records import EntryRef, Particle, Provenance
from claimgraph.domain.trust import Factors, Source, TrustPolicy


class Weighed(Factors):
    # None for a claim with no live source, which is worth what was stated of it.
    entry: EntryRef | None


class Explanation(Model):
    effective: float
    # The first is the best, and gives `effective`.
    evidence: list[Weighed]

    @property
    def source(self) -> str | None:
        """What two claims share if they come from one source."""
        entry = self.evidence[0].entry
        return (entry.uri or entry.id) if entry else None


def source_of(cited: Provenance) -> Source:
    entry = cited.entry
    return Source(
        entry.id, entry.uri, entry.source_type, cited.author_id, entry.tags, cited.published_at
    )


def explain(
    particle: Particle, provenance: Sequence[Provenance], policy: TrustPolicy, now: datetime
) -> Explanation:
    live = [
        (cited.entry, policy.factors(cited.confidence, cited.extractor, source_of(cited), now))
        for cited in provenance
        if not cited.withdrawn_at
    ]
    weighed = [Weighed(**dict(factors), entry=entry) for entry, factors in live] or [
        Weighed(
            **dict(policy.factors(particle.confidence, particle.extractor, Source(), now)),
            entry=None,
        )
    ]
    weighed.sort(key=lambda each: -each.effective)
    return Explanation(effective=weighed[0].effective, evidence=weighed)
