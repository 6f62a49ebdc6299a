"""The cards of the curation queue: their kinds, keys, leverage and gestures."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from claimgraph.domain.lint import Stake

_KEY_DIGITS = 10


class CardKind(StrEnum):
    """What a card asks a curator to look at."""

    CONFLICT = "conflict"
    CONTESTED = "contested"
    STALE_DEPENDENCY = "stale-dependency"
    BROKEN_PROVENANCE = "broken-provenance"
    EXPIRED = "expired"
    FAILED_SNAPSHOT = "failed-snapshot"
    DUPLICATE_SUBJECTS = "duplicate-subjects"
    DUPLICATE_PAIR = "duplicate-pair"
    DECAYED = "decayed"
    NO_SUBJECT = "no-subject"


class Gesture(StrEnum):
    """What a curator can do with a card."""

    AFFIRM = "affirm"
    SNOOZE = "snooze"
    DISMISS = "dismiss"
    RETRACT = "retract"
    MERGE = "merge"
    ASSIGN_SUBJECT = "assign-subject"
    SUPERSEDE = "supersede"
    EDIT = "edit"
    COMMENT = "comment"
    REINDEX = "reindex"
    REVIEW = "review"


_REVISE = (Gesture.SUPERSEDE, Gesture.EDIT, Gesture.RETRACT)
# Each kind's weight, which is the harm of leaving it, and the gestures that resolve it.
_KINDS: dict[CardKind, tuple[float, tuple[Gesture, ...]]] = {
    CardKind.CONFLICT: (1.0, (Gesture.REVIEW, Gesture.COMMENT)),
    CardKind.CONTESTED: (0.8, (Gesture.AFFIRM, *_REVISE)),
    CardKind.STALE_DEPENDENCY: (0.8, _REVISE),
    CardKind.BROKEN_PROVENANCE: (0.7, _REVISE),
    CardKind.EXPIRED: (0.6, (Gesture.AFFIRM, *_REVISE)),
    CardKind.FAILED_SNAPSHOT: (0.6, (Gesture.REINDEX,)),
    CardKind.DUPLICATE_SUBJECTS: (0.5, (Gesture.MERGE,)),
    CardKind.DUPLICATE_PAIR: (0.3, (Gesture.MERGE,)),
    CardKind.DECAYED: (0.3, (Gesture.AFFIRM, *_REVISE)),
    CardKind.NO_SUBJECT: (0.2, (Gesture.ASSIGN_SUBJECT, Gesture.AFFIRM, *_REVISE)),
}


def gestures_for(kind: CardKind) -> tuple[Gesture, ...]:
    return (*_KINDS[kind][1], Gesture.SNOOZE, Gesture.DISMISS)


def kind_of(key: str) -> CardKind | None:
    """A key begins with its kind, so that one finder is enough to find its card."""
    return next((kind for kind in CardKind if key.startswith(f"{kind}-")), None)


@dataclass(frozen=True, slots=True)
class Lead:
    """A card before it is ranked and presented."""

    kind: CardKind
    diagnostic: str
    # From 0 to 1: how firmly its claims are held, or how sure its finder is.
    strength: float = 1
    # How many claims it bears on.
    reach: int = 1
    particle_ids: Sequence[str] = ()
    subject_ids: Sequence[str] = ()
    entry_ids: Sequence[str] = ()
    # Other records that make it this card. With others, it is a new card that nobody has handled.
    grounds: Sequence[str] = ()
    conflict_id: str | None = None

    @property
    def key(self) -> str:
        ids = sorted((*self.particle_ids, *self.subject_ids, *self.entry_ids, *self.grounds))
        return f"{self.kind}-{hashlib.sha256(' '.join(ids).encode()).hexdigest()[:_KEY_DIGITS]}"

    @property
    def leverage(self) -> float:
        weight = _KINDS[self.kind][0] * (1 + self.strength) / 2
        return round(weight * math.log2(1 + max(self.reach, 1)), 3)


def weigh(stakes: Sequence[Stake]) -> tuple[float, int]:
    """The strength and the reach of a card about these claims."""
    return max(each.confidence for each in stakes), sum(1 + each.dependents for each in stakes)


@dataclass(frozen=True, slots=True)
class Handling:
    """The latest gesture on a card."""

    gesture: Gesture
    until: datetime | None

    def hides(self, now: datetime) -> bool:
        return self.until is None or now < self.until
