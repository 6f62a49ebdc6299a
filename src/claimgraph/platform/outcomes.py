"""Counting a report's results."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum


def count_outcomes(kinds: type[StrEnum], outcomes: Iterable[StrEnum]) -> dict[str, int]:
    """Every kind is listed, even if none came of it."""
    found = Counter(outcomes)
    return {kind.value: found[kind] for kind in kinds}
