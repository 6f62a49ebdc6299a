"""What a read returns: subjects, particles, sources and events as they stand in one view."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from claimgraph.domain.base import Model
from claimgraph.domain.claims import Modality, Polarity, Role, Scope, Triple, Uncertainty
from claimgraph.domain.corpus import ExtractionStatus, FetchPolicy, Mutability
from claimgraph.domain.status import Status, StatusReason


class Kind(StrEnum):
    """The records that have an id. Each value is the record's label in the graph."""

    SUBJECT = "Subject"
    PARTICLE = "Particle"
    ENTRY = "CorpusEntry"
    SNAPSHOT = "Snapshot"
    EVENT = "Event"


class ExternalId(Model):
    key: str
    namespace: str
    id: str
    uri: str | None
    confidence: float
    confirmed: bool
    pinned_by: str
    pinned_at: datetime
    why: str
    # None unless a look-up chose it.
    resolver: str | None


class Subject(Model):
    id: str
    canonical_name: str
    aliases: list[str]
    description: str | None
    subject_class: str | None
    external_ids: list[ExternalId]


class LookupOutcome(StrEnum):
    """What came of asking a catalogue for a subject's name."""

    PINNED = "PINNED"
    # There were candidates, and none was clearly right.
    ABSTAINED = "ABSTAINED"
    NO_MATCH = "NO_MATCH"
    # There was no answer, so it will be asked again.
    PENDING = "PENDING"


class Lookup(Model):
    authority: str
    outcome: LookupOutcome
    why: str
    resolver: str
    actor: str
    at: datetime


class Candidate(Model):
    key: str
    label: str | None
    description: str | None
    confidence: float


class MergedSubject(Model):
    id: str
    name: str
    merged_at: datetime | None = None


class Dossier(Model):
    """All else that is recorded of who a subject is."""

    broader_ids: list[str]
    ruled_out_ids: list[str]
    candidates: list[Candidate]
    lookups: list[Lookup]
    merged: list[MergedSubject]


class SubjectLink(Model):
    """A subject as one particle refers to it."""

    subject: Subject
    mention: str
    role: Role


class Particle(Model):
    id: str
    content: str
    status: Status
    status_reason: StatusReason | None
    particle_type: str
    visibility: str
    confidence: float
    effective_confidence: float
    calibration_source: str
    uncertainty_nature: Uncertainty
    assertion_modality: Modality
    polarity: Polarity
    scope: Scope
    asserted_by: str
    asserted_at: datetime
    retired_at: datetime | None
    valid_from: datetime | None
    valid_until: datetime | None
    triple: Triple | None
    tags: list[str]
    properties: dict[str, Any] | None
    premise_ids: list[str]
    conflicts_checked: bool
    schema_version: str
    extractor: str | None
    context_fingerprint: str | None

    @property
    def needs_source(self) -> bool:
        return self.particle_type == "CLAIM" and not self.premise_ids


class EntryRef(Model):
    """A corpus entry, as a citation names it."""

    id: str
    uri: str | None
    source_type: str
    title: str | None
    tags: list[str]


class Provenance(Model):
    """One source's support for a particle."""

    quote: str | None
    start: int | None
    end: int | None
    confidence: float
    extractor: str | None
    extractor_version: str | None
    model: str | None
    asserted_by: str
    # Set once the source no longer says this.
    withdrawn_at: datetime | None
    snapshot_id: str
    # The blob that holds the text that is quoted, unless the graph does.
    text_hash: str | None
    published_at: datetime | None
    author_id: str | None
    entry: EntryRef


class CitedParticle(Particle):
    """A particle with what it is about and where it comes from."""

    subjects: list[Subject]
    provenance: list[Provenance]

    @property
    def source_count(self) -> int:
        return len({cited.entry.id for cited in self.provenance})


class CorpusEntry(Model):
    """A source, with the state of its latest snapshot. The field names are the standard's."""

    entry_id: str
    uri_r: str | None
    title: str | None
    source_type: str
    mutability: Mutability
    fetch_policy: FetchPolicy
    visibility: str
    tags: list[str]
    created_at: datetime
    deposited_by: str
    supersedes: list[str]
    snapshot_id: str
    content_published_at: datetime | None
    extraction_status: ExtractionStatus
    extraction_error: str | None
    particle_count: int
    # Set while the source stands retracted.
    retracted_at: datetime | None = None


class EventType(StrEnum):
    SOURCES_DEPOSITED = "SOURCES_DEPOSITED"
    PARTICLES_EXTRACTED = "PARTICLES_EXTRACTED"
    PARTICLES_ASSERTED = "PARTICLES_ASSERTED"
    PARTICLE_RETRACTED = "PARTICLE_RETRACTED"
    PARTICLE_SUPERSEDED = "PARTICLE_SUPERSEDED"
    PARTICLE_TAGGED = "PARTICLE_TAGGED"
    PARTICLE_UNTAGGED = "PARTICLE_UNTAGGED"
    PARTICLES_STRUCTURED = "PARTICLES_STRUCTURED"
    RELATION_ADDED = "RELATION_ADDED"
    RELATION_REMOVED = "RELATION_REMOVED"
    DUPLICATES_MERGED = "DUPLICATES_MERGED"
    DUPLICATES_UNMERGED = "DUPLICATES_UNMERGED"
    CONFLICTS_CHECKED = "CONFLICTS_CHECKED"
    CONFLICT_REVIEWED = "CONFLICT_REVIEWED"
    DOCUMENTS_RECONCILED = "DOCUMENTS_RECONCILED"
    TRUST_CHANGED = "TRUST_CHANGED"
    TRUST_CASCADED = "TRUST_CASCADED"
    LENS_ADOPTED = "LENS_ADOPTED"
    LENS_UNADOPTED = "LENS_UNADOPTED"
    SOURCE_RETRACTED = "SOURCE_RETRACTED"
    SOURCE_RESTORED = "SOURCE_RESTORED"
    SOURCES_REFRESHED = "SOURCES_REFRESHED"
    SOURCES_REINDEXED = "SOURCES_REINDEXED"
    ORPHANS_PRUNED = "ORPHANS_PRUNED"
    LINT_FIXED = "LINT_FIXED"
    CARD_CURATED = "CARD_CURATED"
    STORE_RESET = "STORE_RESET"
    STORE_REEMBEDDED = "STORE_REEMBEDDED"
    SUBJECTS_MERGED = "SUBJECTS_MERGED"
    SUBJECT_UNMERGED = "SUBJECT_UNMERGED"
    SUBJECT_SPLIT = "SUBJECT_SPLIT"
    PARTICLES_MOVED = "PARTICLES_MOVED"
    SUBJECTS_MARKED_DISTINCT = "SUBJECTS_MARKED_DISTINCT"
    SUBJECT_PINNED = "SUBJECT_PINNED"
    SUBJECT_PIN_CONFIRMED = "SUBJECT_PIN_CONFIRMED"
    SUBJECT_UNLINKED = "SUBJECT_UNLINKED"
    SUBJECT_ALIASED = "SUBJECT_ALIASED"
    SUBJECT_RENAMED = "SUBJECT_RENAMED"
    SUBJECT_RECLASSIFIED = "SUBJECT_RECLASSIFIED"
    SUBJECT_DELETED = "SUBJECT_DELETED"
    SUBJECTS_SWEPT = "SUBJECTS_SWEPT"
    SUBJECTS_RESOLVED = "SUBJECTS_RESOLVED"
    SUBJECT_LABELS_FIXED = "SUBJECT_LABELS_FIXED"
    SUBJECT_CHANGE_UNDONE = "SUBJECT_CHANGE_UNDONE"
    # Several decisions at once.
    SUBJECTS_CURATED = "SUBJECTS_CURATED"


class Touch(Model):
    """A record that an event changed, with the status it gave to a particle."""

    kind: Kind
    id: str
    status: Status | None = None
    status_reason: StatusReason | None = None


class Event(Model):
    id: str
    seq: int
    type: str
    actor: str
    at: datetime
    reason: str | None
    payload: dict[str, int]


class EventDetail(Event):
    touched: list[Touch]
