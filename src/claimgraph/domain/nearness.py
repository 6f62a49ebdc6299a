"""The pairs of claims that lie close together, found exactly, block by block."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from claimgraph.domain.embedding import Vector

# Of near pairs, and again of pairs that answer one question.
MOST_PAIRS = 50_000
# Rows to a product, which bounds the memory that a very large block takes.
_TILE = 512

IdPair = tuple[str, str]
_Found = tuple[NDArray[np.int64], NDArray[np.float32]]


@dataclass(slots=True)
class Outline:
    id: str
    vector: Vector
    subject_ids: Sequence[str]
    # None if the rule judge has yet to read the claim.
    slots: Collection[str] | None


@dataclass(frozen=True, slots=True)
class Nearest:
    # The cosine of each pair of rows, the lesser row first.
    pairs: dict[tuple[int, int], float]
    # Whether pairs were left out for being too many.
    capped: bool


@dataclass(frozen=True, slots=True)
class Nominees:
    """Pairs of claims that share a subject, and are near or answer one question."""

    # By the two ids, the nearest first.
    cosines: dict[IdPair, float]
    # Those that reach the threshold.
    near: set[IdPair]
    capped: bool


def nominate(claims: Sequence[Outline], threshold: float) -> Nominees:
    vectors = np.array([claim.vector for claim in claims], dtype=np.float32)
    by_subject = blocks_of([claim.subject_ids for claim in claims])
    by_slot = blocks_of([claim.slots or () for claim in claims])
    near = nearest_pairs(vectors, by_subject, threshold, MOST_PAIRS)
    slotted = nearest_pairs(vectors, by_slot, 0, MOST_PAIRS)
    ranked = sorted(
        (-round(cosine, 4), claims[first].id, claims[second].id)
        for (first, second), cosine in (slotted.pairs | near.pairs).items()
        if not set(claims[first].subject_ids).isdisjoint(claims[second].subject_ids)
    )
    return Nominees(
        {(first, second): -negated for negated, first, second in ranked},
        {(claims[first].id, claims[second].id) for first, second in near.pairs},
        near.capped or slotted.capped,
    )


def blocks_of(keys: Sequence[Collection[str]]) -> list[list[int]]:
    """Given each row's keys, the rows of each key that several have."""
    uses = Counter(chain.from_iterable(keys))
    rows = defaultdict(list)
    for row, own in enumerate(keys):
        for key in own:
            if uses[key] > 1:
                rows[key].append(row)
    return list(rows.values())


def nearest_pairs(
    vectors: Vector, blocks: Iterable[Sequence[int]], threshold: float, most: int
) -> Nearest:
    """The `most` nearest pairs of unit vectors that share a block and reach the threshold."""
    found: list[_Found] = []
    held, capped = 0, False
    for codes, cosines in _tiles(vectors, blocks, threshold):
        found.append((codes, cosines))
        held += len(codes)
        if held > 2 * most:
            best, dropped = _best(found, most)
            found, held, capped = [best], len(best[0]), capped or dropped
    if not found:
        return Nearest({}, False)
    (codes, cosines), dropped = _best(found, most)
    pairs = (divmod(code, len(vectors)) for code in codes.tolist())
    return Nearest(dict(zip(pairs, cosines.clip(0, 1).tolist(), strict=True)), capped or dropped)


def _tiles(vectors: Vector, blocks: Iterable[Sequence[int]], threshold: float) -> Iterator[_Found]:
    """Pairs, each coded as one number, with their cosines."""
    # A vector's product with itself can fall just short of 1, and a cosine below 0 counts as 0.
    floor = threshold - 1e-6 if threshold > 0 else -np.inf
    for block in blocks:
        rows = np.array(block, dtype=np.int64)
        members = vectors[rows]
        for start in range(0, len(rows) - 1, _TILE):
            cosines = members[start : start + _TILE] @ members[start:].T
            first, second = np.divmod(np.flatnonzero(cosines >= floor), cosines.shape[1])
            if (above := first < second).any():
                first, second = first[above], second[above]
                codes = rows[start + first] * len(vectors) + rows[start + second]
                yield codes, cosines[first, second]


def _best(found: Sequence[_Found], most: int) -> tuple[_Found, bool]:
    """Each pair once, though several blocks hold it, and whether any was dropped."""
    codes, places = np.unique(np.concatenate([each[0] for each in found]), return_index=True)
    cosines = np.concatenate([each[1] for each in found])[places]
    kept = np.argsort(-cosines, kind="stable")[:most]
    return (codes[kept], cosines[kept]), len(codes) > most
