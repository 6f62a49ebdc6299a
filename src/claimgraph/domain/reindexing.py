"""Reading a source again: which sources call for it, and what becomes of their old claims."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

VERBATIM = "verbatim"


@dataclass(frozen=True, slots=True)
class Telling:
    """What extracted some of a source's active claims."""

    extractor: str
    version: str
    model: str | None


def is_older(version: str, current: str) -> bool:
    def order(text: str) -> list[int]:
        return [int(number) for number in re.findall(r"\d+", text)]

    return order(version) < order(current)


@dataclass(frozen=True, slots=True)
class Quotation:
    """One piece of evidence, and the characters that it quotes."""

    id: str
    particle_id: str
    start: int
    end: int
    by_model: bool


@dataclass(frozen=True, slots=True)
class Succession:
    # The old evidence that stays.
    kept: list[Quotation]
    # The (new, old) particles whose quotes overlap.
    pairs: set[tuple[str, str]]


def succession(old: Iterable[Quotation], new: Sequence[Quotation]) -> Succession:
    """What replaces what.

    A model passes over a sentence by chance, so its old claim stays unless a new one quotes the
    same words. An extractor that follows rules leaves a sentence out on purpose.
    """
    new = sorted(new, key=lambda quotation: quotation.start)
    starts = [quotation.start for quotation in new]
    longest = max((quotation.end - quotation.start for quotation in new), default=0)
    restated = {quotation.particle_id for quotation in new}
    kept, pairs = [], set()
    for was in old:
        if was.particle_id in restated:
            continue
        near = new[bisect_left(starts, was.start - longest) : bisect_left(starts, was.end)]
        found = {(now.particle_id, was.particle_id) for now in near if now.end > was.start}
        pairs |= found
        if was.by_model and not found:
            kept.append(was)
    return Succession(kept, pairs)


def heirs_of(pairs: Collection[tuple[str, str]]) -> dict[str, str]:
    """Of (new, old) pairs, the successor of each old claim that has exactly one."""
    successors = Counter(old for _, old in pairs)
    return {old: new for new, old in pairs if successors[old] == 1}
