"""Which relations may be made. Each check is given the facts, and returns its objection if any."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from claimgraph.domain.errors import NotAllowed
from claimgraph.domain.relations import STANCES, Relation, RelationKind

HOLDER_PROPERTY = "stance:holder"
MAGNITUDE_PROPERTY = "stance:magnitude"


@dataclass(frozen=True, slots=True)
class Party:
    """A claim, as far as it bears on whether another may be called its equivalent."""

    id: str
    label: str
    believed: bool
    subject_ids: frozenset[str]
    # Whose position it reports. Empty unless it is a stance.
    holders: frozenset[str]
    # Itself, and the believed claims that a path of equivalences leads to.
    group: frozenset[str] = frozenset()
    # The claims that are in an open conflict with any of those.
    rivals: frozenset[str] = frozenset()

    def is_at_odds_with(self, other: "Party") -> bool:
        return bool(self.rivals & other.group or other.rivals & self.group)


def equivalence_objection(first: Party, second: Party) -> NotAllowed | None:
    both = f"{first.id[:8]} and {second.id[:8]}"
    if first.is_at_odds_with(second):
        return NotAllowed(
            f"{both}, or claims that are equivalent to them, are in an open conflict.",
            "If they say the same, settle it as SAME_CLAIM with `claimgraph review`.",
        )
    for party in (first, second):
        if not party.believed:
            return NotAllowed(f"{party.id[:8]} is not believed, so it corroborates nothing.")
    if first.subject_ids and second.subject_ids and not first.subject_ids & second.subject_ids:
        return NotAllowed(
            f"{both} share no subject.",
            "If their subjects are one thing, join those with `claimgraph subjects merge`.",
        )
    if first.holders != second.holders:
        return NotAllowed(f"A stance is equivalent only to one of the same holder, unlike {both}.")
    return None


def order_objection(
    new: Relation, standing: Sequence[Relation], closes_cycle: bool
) -> NotAllowed | None:
    """`standing` holds the relations at either end."""
    start, end = new.from_id[:8], new.to_id[:8]
    steps = [each for each in standing if each.kind is new.kind is RelationKind.SEQUENCE_IN]
    for step in steps:
        if (step.from_id == new.from_id) != (step.to_id == new.to_id):
            # The other claim is not named, as the writer may not be allowed to see it.
            taken, place = (
                (start, "successor") if step.from_id == new.from_id else (end, "predecessor")
            )
            return NotAllowed(
                f"{taken} already has a {place}, and a sequence cannot branch.",
                f"`claimgraph links list {taken}` shows it, and `links remove` takes it away.",
            )
    if closes_cycle:
        how = "comes before" if new.kind is RelationKind.SEQUENCE_IN else "is part of"
        return NotAllowed(f"{end} already {how} {start}, so this would make a cycle.")
    return None


def stance_objection(
    new: Relation, standing: Sequence[Relation], equivalents: Iterable[Party]
) -> NotAllowed | None:
    """`equivalents` are the other claims in the stance's group."""
    start, end = new.from_id[:8], new.to_id[:8]
    for each in standing:
        if each.kind in STANCES and each.kind is not new.kind and each.runs(new.from_id, new.to_id):
            return NotAllowed(
                f"{start} already {each.kind.lower()} {end}, and cannot take both positions.",
                f"First run `claimgraph links remove {start} {end} --type {each.kind.lower()}`.",
            )
    if any(party.holders and new.holder not in party.holders for party in equivalents):
        return NotAllowed(
            f"{start} is co-evidential with a stance of another holder.",
            "Give the same --holder, or remove that link.",
        )
    return None
