"""Conflicts: pairs of claims that cannot both be true, and the groups that those pairs form."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from enum import StrEnum
from typing import TypeVar

from claimgraph.domain.base import Model
from claimgraph.domain.judging import Clash

T = TypeVar("T")

# The judge that needs no model.
RULES = "rules"


class Resolution(StrEnum):
    """What a reviewer makes of a conflict."""

    PREFER_A = "PREFER_A"
    PREFER_B = "PREFER_B"
    BOTH_VALID = "BOTH_VALID"
    SAME_CLAIM = "SAME_CLAIM"
    NOT_A_CONFLICT = "NOT_A_CONFLICT"
    DEFER = "DEFER"


class Ending(StrEnum):
    """How a conflict between two claims ended."""

    PREFERRED = "PREFERRED"
    BOTH_VALID = "BOTH_VALID"
    SAME_CLAIM = "SAME_CLAIM"
    NOT_A_CONFLICT = "NOT_A_CONFLICT"
    TRUST_CASCADE = "TRUST_CASCADE"
    SIDE_RETIRED = "SIDE_RETIRED"
    # A split or an unmerge showed the claims to be about different things.
    SEPARATED = "SEPARATED"


# After one of these, the two wordings are never put in conflict again.
DISMISSALS = (Ending.BOTH_VALID, Ending.SAME_CLAIM, Ending.NOT_A_CONFLICT)


class Pair(Model):
    """An INCONSISTENCY particle. It joins two claims, the older first, and quotes neither."""

    id: str
    first_id: str
    second_id: str
    clash: Clash
    judge: str
    opened_at: datetime
    deferred_at: datetime | None

    @property
    def sides(self) -> tuple[str, str]:
        return self.first_id, self.second_id

    def other(self, side: str) -> str:
        return self.second_id if side == self.first_id else self.first_id


class Conflict(Model):
    """A connected group of open pairs, oldest first."""

    pairs: list[Pair]

    @property
    def id(self) -> str:
        return self.pairs[0].id

    @property
    def particle_ids(self) -> list[str]:
        """A is the first of these, and B the second."""
        return list(dict.fromkeys(side for pair in self.pairs for side in pair.sides))

    @property
    def deferred(self) -> bool:
        return all(pair.deferred_at for pair in self.pairs)

    @property
    def rank(self) -> str:
        """Sorts those with the most sides first, then the oldest, and deferred ones last."""
        sides = 10**9 - len(self.particle_ids)
        return f"{self.deferred:d} {sides} {self.pairs[0].opened_at:%Y%m%d%H%M%S%f}"


def group(pairs: Iterable[Pair]) -> list[Conflict]:
    """The conflicts that the pairs form, in the order in which to review them."""
    oldest_first = sorted(pairs, key=lambda pair: (pair.opened_at, pair.id))
    place = {
        side: number
        for number, sides in enumerate(components(pair.sides for pair in oldest_first))
        for side in sides
    }
    groups = defaultdict(list)
    for pair in oldest_first:
        groups[place[pair.first_id]].append(pair)
    return sorted((Conflict(pairs=each) for each in groups.values()), key=lambda c: (c.rank, c.id))


def components(edges: Iterable[tuple[T, T]]) -> Iterator[list[T]]:
    """The sets of things that the edges join, directly or through others."""
    neighbours = defaultdict(list)
    for first, second in edges:
        neighbours[first].append(second)
        neighbours[second].append(first)
    seen = set()
    for start in neighbours:
        if start not in seen:
            seen.add(start)
            members = [start]
            for member in members:
                fresh = [each for each in dict.fromkeys(neighbours[member]) if each not in seen]
                seen.update(fresh)
                members += fresh
            yield members
