"""A captured source's corpus entry: found by URI or lasting id, then by hash, within one label."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from uuid import uuid4

from claimgraph.domain.base import SHARED
from claimgraph.domain.corpus import (
    DateBasis,
    Entry,
    ExtractionStatus,
    Held,
    Snapshot,
    entry_key,
    local_path,
)
from claimgraph.domain.documents import Markup
from claimgraph.domain.errors import NotAllowed

_DATE_FIELDS = {"content_published_at", "published_basis"}


class DepositOutcome(StrEnum):
    ADDED = "added"
    # A new snapshot of a known source.
    UPDATED = "updated"
    # The same content, with a new address, tags or other settings.
    AMENDED = "amended"
    UNCHANGED = "unchanged"
    SKIPPED = "skipped"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Capture:
    """A source that has been read and whose blobs are stored, as if it were a new entry."""

    entry: Entry
    snapshot: Snapshot
    # The entry's fields that the user gave, which also override those of an existing entry.
    given: dict[str, object]
    # What the entry is keyed by, followed by what it may have been keyed by before.
    identities: tuple[str, ...]


def match(
    held: list[Held], identities: Sequence[str], content_hash: str, label: str | None
) -> Held | None:
    """The entry that a source already has.

    With no label given, a file that is known, moved or copied keeps the label that it has, a
    private one before `shared`: adding its folder must not publish what was deposited as private.
    """
    held = sorted(held, key=lambda known: known.entry.visibility == SHARED)

    def fits(known: Held) -> bool:
        return label in (None, known.entry.visibility)

    named = [
        known
        for name in identities
        for known in held
        if is_named(known.entry, name) and fits(known)
    ]
    same_bytes = [known for known in held if known.snapshot.content_hash == content_hash]
    moved = [
        known for known in same_bytes if fits(known) and _has_moved(known.entry, identities[0])
    ]
    copied = [known for known in same_bytes if known.entry.visibility == (label or SHARED)]
    if label is None and local_path(identities[0]):
        copied += [known for known in same_bytes if local_path(known.entry.uri)]
    return next(iter(named or moved or copied), None)


class Retracted(Exception):
    """The source is one that has been retracted, so it is not taken in again."""

    def __init__(self, held: Held) -> None:
        super().__init__(
            f"It was retracted, as {held.name}. "
            f"`claimgraph corpus restore {held.entry.id[:8]}` takes that back."
        )
        self.held = held


def require_same_keeping(known: Held, is_ephemeral: bool) -> None:
    """What is kept cannot be promised not to be, and claims without quotes cannot gain them."""
    if known.entry.is_ephemeral != is_ephemeral:
        raise NotAllowed(
            f"The corpus has it as {known.entry.mutability}, in entry {known.entry.id[:8]}, "
            "and an entry cannot change to or from EPHEMERAL."
        )


def is_named(entry: Entry, identity: str) -> bool:
    # Pasted text has no address, and is matched by its bytes alone.
    is_keyed = entry.uri is not None and entry.key == entry_key(identity, entry.visibility)
    return is_keyed or entry.uri == identity


def _is_own(known: Held, capture: Capture) -> bool:
    """Whether the capture is that entry's source, and not just a copy of it."""
    entry, uri = known.entry, capture.entry.uri
    is_at = any(is_named(entry, name) for name in capture.identities)
    return is_at or entry.uri == uri or _has_moved(entry, uri)


def _has_moved(entry: Entry, uri: str | None) -> bool:
    old, new = local_path(entry.uri), local_path(uri)
    return bool(old and new and not old.exists())


@dataclass(slots=True)
class Placement:
    """Places captures one after another, and gathers what must be written."""

    held: list[Held]
    label: str | None
    # Whether unchanged content is to be extracted anew.
    anew: bool = False
    new_entries: list[Entry] = field(default_factory=list)
    amended_entries: list[Entry] = field(default_factory=list)
    new_snapshots: list[Snapshot] = field(default_factory=list)

    def place(self, capture: Capture) -> tuple[DepositOutcome, Held]:
        """Raises `Retracted` or `NotAllowed`, and has then gathered nothing."""
        uri, snapshot = capture.entry.uri, capture.snapshot
        known = match(self.held, capture.identities, snapshot.content_hash, self.label)
        if known and known.entry.retracted_at:
            raise Retracted(known)
        is_copy = known and not _is_own(known, capture)
        # A file that is copied or moved into a private folder does not join a shared entry.
        if known is None or (
            known.entry.uri != uri
            and capture.entry.visibility not in (SHARED, known.entry.visibility)
        ):
            self.new_entries.append(capture.entry)
            self.new_snapshots.append(snapshot)
            self.held.append(Held(capture.entry, snapshot))
            return DepositOutcome.ADDED, self.held[-1]

        require_same_keeping(known, capture.entry.is_ephemeral)
        is_own = not is_copy
        # Tags that the user gave stay. Those in the front matter follow the file.
        kept = (tag for tag in known.entry.tags if is_copy or tag not in known.snapshot.tags)
        tags = tuple(sorted({*kept, *capture.entry.tags}))
        changes = {**capture.given, "tags": tags}
        if is_own:
            changes |= {
                "uri": uri,
                "key": entry_key(capture.identities[0], known.entry.visibility),
                "handles": capture.entry.handles,
                "supersedes": capture.entry.supersedes,
            }
        entry = known.entry.model_copy(update=changes)

        renewed = is_own and _differs(snapshot, known.snapshot)
        is_finished = known.snapshot.extraction_status is ExtractionStatus.COMPLETE
        if self.anew and is_own and is_finished and not (renewed or snapshot.defines):
            renewed = True
            if snapshot.text_hash == known.snapshot.text_hash:
                snapshot = snapshot.model_copy(update={"reindexes": known.snapshot.id})
        if renewed:
            renewal: dict[str, object] = {"id": str(uuid4()), "entry_id": entry.id}
            if known.snapshot.published_basis is DateBasis.GIVEN and not snapshot.stated_date:
                renewal |= known.snapshot.model_dump(include=_DATE_FIELDS)
            snapshot = snapshot.model_copy(update=renewal)
            self.new_snapshots.append(snapshot)
        elif entry == known.entry:
            return DepositOutcome.UNCHANGED, known
        self.amended_entries.append(entry)
        placed = Held(entry, snapshot if renewed else known.snapshot)
        self.held[self.held.index(known)] = placed
        return DepositOutcome.UPDATED if renewed else DepositOutcome.AMENDED, placed


def _differs(new: Snapshot, old: Snapshot) -> bool:
    redated = new.published_basis is DateBasis.GIVEN and new.stated_date != old.stated_date
    # A note's topic may come from its file name.
    renamed = new.markup is not Markup.RECORDS and new.topic != old.topic
    return new.content_hash != old.content_hash or redated or renamed or new.defines != old.defines
