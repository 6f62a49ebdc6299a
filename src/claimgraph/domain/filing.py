"""A claim on its way into the store, and when it is the same as one that is there."""

import json
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from claimgraph.domain.claims import Claim, Modality, Polarity, Scope, Uncertainty, content_key
from claimgraph.domain.embedding import Vector

SCHEMA_VERSION = "1.0.0"
# Claims to a transaction: enough to load quickly, and few enough that other writers get a turn.
BATCH_SIZE = 250


@dataclass(frozen=True, slots=True)
class Citation:
    """Where a source says it. `start` and `end` count characters of the snapshot's text."""

    entry_id: str
    snapshot_id: str
    quote: str | None
    start: int | None = None
    end: int | None = None
    chunk_hash: str | None = None
    extractor: str | None = None
    extractor_version: str | None = None
    model: str | None = None


@dataclass(frozen=True, slots=True)
class Identity:
    """What two claims must share to be one particle."""

    content_key: str
    label: str
    subject_ids: frozenset[str]
    premise_ids: frozenset[str]
    modality: Modality
    polarity: Polarity
    scope: Scope
    uncertainty: Uncertainty
    valid_from: datetime | None
    valid_until: datetime | None
    properties: str | None

    @property
    def is_factual(self) -> bool:
        """Whether a second source that says this corroborates the first.

        Two people who write "I am tired" have not made the same claim.
        """
        return (self.modality, self.polarity, self.scope) == (
            Modality.FALSIFIABLE,
            Polarity.ASSERTED,
            Scope.WORLD,
        )


@dataclass(frozen=True, slots=True, eq=False)
class Filing:
    """A claim with its evidence: a citation, or else the premises that it is inferred from."""

    claim: Claim
    vector: Vector
    label: str
    asserted_by: str
    citation: Citation | None = None
    premise_ids: tuple[str, ...] = ()

    @property
    def is_extracted(self) -> bool:
        return bool(self.citation and self.citation.extractor)

    @property
    def entry_id(self) -> str | None:
        return self.citation.entry_id if self.citation else None

    def identity(self, subject_ids: frozenset[str]) -> Identity:
        claim = self.claim
        properties = claim.properties
        return Identity(
            content_key(claim.content),
            self.label,
            subject_ids,
            frozenset(self.premise_ids),
            claim.modality,
            claim.polarity,
            claim.scope,
            claim.uncertainty,
            claim.valid_from,
            claim.valid_until,
            None if properties is None else json.dumps(properties, sort_keys=True),
        )


@dataclass(slots=True)
class Twin:
    """A stored particle with a claim's wording."""

    id: str
    identity: Identity
    retracted: bool
    # Of the entries now being filed, those that already support it.
    entry_ids: set[str | None]


class Outcome(StrEnum):
    STORED = "stored"
    # An existing particle gained this source.
    FOLDED = "folded"
    # This source was already recorded as saying so.
    UNCHANGED = "unchanged"


@dataclass(frozen=True, slots=True)
class Filed:
    particle_id: str
    outcome: Outcome


def twin_of(filing: Filing, twins: list[Twin]) -> Twin | None:
    """The particle that takes the filing's place, among those with its identity.

    A retracted one does so only when its own source is extracted again: editing a note must not
    bring back what a curator withdrew.
    """
    for twin in sorted(twins, key=lambda twin: twin.retracted):
        same_source = filing.entry_id in twin.entry_ids or filing.citation is None
        if twin.retracted:
            if filing.is_extracted and same_source:
                return twin
        elif twin.identity.is_factual or same_source:
            return twin
    return None
