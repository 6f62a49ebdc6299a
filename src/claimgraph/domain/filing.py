"""A claim on its way into the store, and when it is the same as one that is there."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from claimgraph.domain.claims import Claim, Modality, Polarity, Scope, Uncertainty, content_key
from claimgraph.domain.corpus import digest
from claimgraph.domain.embedding import Vector
from claimgraph.domain.names import name_key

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
    author_id: str | None = None
    published_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class Identity:
    """What two claims must share to be one particle, besides their subjects."""

    content_key: str
    label: str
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
    fingerprint: str | None = None
    # A deliberate correction, which no earlier ruling against its wording holds back.
    is_successor: bool = False

    @property
    def is_extracted(self) -> bool:
        return bool(self.citation and self.citation.extractor)

    @property
    def entry_id(self) -> str | None:
        return self.citation.entry_id if self.citation else None

    @property
    def subjects_key(self) -> str:
        """Stands for its subjects as the source gives them, whatever they resolve to."""
        return digest(*((each.topic.name, each.topic.external_ids) for each in self.claim.mentions))

    def identity(self) -> Identity:
        claim = self.claim
        properties = claim.properties
        return Identity(
            content_key(claim.content),
            self.label,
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
    # Retired for good, whether by a curator or by a ruling.
    retracted: bool
    # The wording by which it mentions each subject, by the subject's id.
    mentions: dict[str, str]
    # Of the entries now being filed, those that already support it, each with the
    # `subjects_key`s that it did so with.
    entries: dict[str | None, set[str]]
    # If it is retracted, the chunks that it was extracted from, wherever they now turn up.
    chunk_hashes: Collection[str | None] = ()
    quarantined: bool = False
    # Retired by a ruling, such as a review, which the same source's word cannot undo.
    overruled: bool = False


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
    # Whether the particle stays retired all the same.
    retired: bool = False


def replayed_by(filing: Filing, twins: list[Twin]) -> Twin | None:
    """The particle that this same source has already stated in just this way.

    Its names are not resolved again, so whatever a curator has done with them since stands.
    """
    stated = (
        twin for twin in twins if filing.subjects_key in twin.entries.get(filing.entry_id, ())
    )
    standing = (
        twin
        for twin in stated
        if not twin.retracted or (twin.overruled and not filing.is_successor)
    )
    return min(standing, key=lambda twin: twin.retracted, default=None)


def twin_of(filing: Filing, mentions: Mapping[str, str], twins: list[Twin]) -> Twin | None:
    """The particle that takes the filing's place, among those with its identity.

    A retracted one does so only when its own source is extracted again: editing a note must not
    bring back what a curator withdrew. An extracted claim is never held in quarantine.
    """
    for twin in sorted(twins, key=lambda twin: (twin.retracted, twin.quarantined)):
        if twin.quarantined and filing.is_extracted:
            continue
        same_source = filing.entry_id in twin.entries or filing.citation is None
        if twin.retracted:
            same_text = filing.citation and filing.citation.chunk_hash in twin.chunk_hashes
            if filing.is_extracted and (same_source or same_text):
                return twin
        elif (twin.identity.is_factual or same_source) and _same_subjects(filing, mentions, twin):
            return twin
    return None


def _same_subjects(filing: Filing, mentions: Mapping[str, str], twin: Twin) -> bool:
    """An asserter's list of subjects is deliberate. An extractor's varies with the document.

    So extracted claims need only share a subject, and not mean two things by one name.
    """
    ours, theirs = mentions.keys(), twin.mentions.keys()
    if ours == theirs or (ours < theirs and filing.entry_id in twin.entries):
        return True
    only_ours = {name_key(mentions[subject_id]) for subject_id in ours - theirs}
    only_theirs = {name_key(twin.mentions[subject_id]) for subject_id in theirs - ours}
    return filing.is_extracted and bool(ours & theirs) and not only_ours & only_theirs
