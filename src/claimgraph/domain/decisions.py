"""What a curator can decide about subjects."""

from typing import Annotated, ClassVar, Self, get_args

from pydantic import Field, model_validator

from claimgraph.domain.base import Model, ShortText
from claimgraph.domain.external_ids import ExternalKey
from claimgraph.domain.names import Name
from claimgraph.domain.records import EventType

_BY = "an id, a name or NAMESPACE:ID"
SubjectRef = Annotated[ShortText, Field(description=f"The subject: {_BY}.")]
Particles = Annotated[
    tuple[ShortText, ...], Field(min_length=1, description="The ids of the claims to refile.")
]
Key = Annotated[ExternalKey, Field(description="NAMESPACE:ID, or a catalogue's URL for it.")]


class Decision(Model):
    event_type: ClassVar[EventType]


class Merge(Decision):
    """Make two subjects one. All names and ids are kept, and the old id still resolves."""

    event_type = EventType.SUBJECTS_MERGED
    source: ShortText = Field(description=f"The subject that goes: {_BY}.")
    target: ShortText = Field(description="The subject that stays.")
    force: bool = Field(False, description="Even if their ids clash or they are marked distinct.")

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.source == self.target:
            raise ValueError("a subject cannot be merged into itself")
        return self


class Unmerge(Decision):
    """Give a merged subject back its claims, names and ids."""

    event_type = EventType.SUBJECT_UNMERGED
    source: ShortText = Field(description=f"The subject that was merged away: {_BY}.")


class Split(Decision):
    """Move some of a subject's claims to a new subject, which may have the same name."""

    event_type = EventType.SUBJECT_SPLIT
    source: SubjectRef
    particles: Particles
    new_name: Name | None = Field(None, description="By default the new id's label, if it has one.")
    new_external_id: ExternalKey | None = Field(None, description="An id for the new subject.")

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not (self.new_name or self.new_external_id):
            raise ValueError("give the new subject a name or an outside id")
        return self


class Move(Decision):
    """Move some of a subject's claims to another that exists."""

    event_type = EventType.PARTICLES_MOVED
    source: SubjectRef
    target: ShortText = Field(description="The subject that they are really about.")
    particles: Particles


class Distinct(Decision):
    """Record that two subjects are not the same, so that they are never offered for merging."""

    event_type = EventType.SUBJECTS_MARKED_DISTINCT
    subject: SubjectRef
    other: ShortText = Field(description="The other subject.")


class Pin(Decision):
    """Give a subject an outside id, once its catalogue has confirmed that the id exists."""

    event_type = EventType.SUBJECT_PINNED
    subject: SubjectRef
    external_id: Key
    broader: bool = Field(False, description="It is a wider thing, which subjects may share.")
    force: bool = Field(False, description="Replace the id that it has in that namespace.")


class Confirm(Decision):
    """Vouch for one of a subject's ids or candidates, which sets its confidence to 1."""

    event_type = EventType.SUBJECT_PIN_CONFIRMED
    subject: SubjectRef
    external_id: Key


class Unlink(Decision):
    """Drop a wrong id or candidate and the names that it brought. It is not pinned again."""

    event_type = EventType.SUBJECT_UNLINKED
    subject: SubjectRef
    external_id: Key


class Alias(Decision):
    """Add other names by which a subject is found and mentioned."""

    event_type = EventType.SUBJECT_ALIASED
    subject: SubjectRef
    names: tuple[Name, ...] = Field(min_length=1, description="The aliases.")
    remove: bool = Field(False, description="Take them away instead.")


class Rename(Decision):
    """Change the name that a subject goes by. The old one stays as an alias."""

    event_type = EventType.SUBJECT_RENAMED
    subject: SubjectRef
    name: Name = Field(description="The new name.")


class SetClass(Decision):
    """Say what kind of thing a subject is, whatever its catalogue says."""

    event_type = EventType.SUBJECT_RECLASSIFIED
    subject: SubjectRef
    subject_class: ShortText = Field(description="Such as nmo:NumismaticObject.")


class Delete(Decision):
    """Take a subject that has no active claim out of the present. Its history stays."""

    event_type = EventType.SUBJECT_DELETED
    subject: SubjectRef
    force: bool = Field(False, description="Even if it has claims, which are left without it.")


class Gc(Decision):
    """Delete every subject that has no active claim."""

    event_type = EventType.SUBJECTS_SWEPT


class Undo(Decision):
    """Reverse all that one change to subjects did."""

    event_type = EventType.SUBJECT_CHANGE_UNDONE
    event: ShortText = Field(description="The id of the change's event.")


OnOneSubject = Pin | Confirm | Unlink | Alias | Rename | SetClass | Delete
AnyDecision = Merge | Unmerge | Split | Move | Distinct | OnOneSubject | Gc | Undo

UNDOABLE = {kind.event_type for kind in get_args(AnyDecision)} | {
    EventType.SUBJECTS_CURATED,
    EventType.SUBJECTS_RESOLVED,
    EventType.SUBJECT_LABELS_FIXED,
}
