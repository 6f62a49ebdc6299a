"""The standard's arithmetic of confidence."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Decay:
    half_life_days: float
    floor: float

    def factor(self, age_days: float) -> float:
        return 1.0 if age_days <= 0 else max(self.floor, 0.5 ** (age_days / self.half_life_days))


def effective(stated: float, extractor_weight: float, source_rank: float, recency: float) -> float:
    return min(max(stated * extractor_weight * source_rank * recency, 0.0), 1.0)


def noisy_or(members: Iterable[tuple[float, Hashable]]) -> float:
    """The confidence of equivalent claims together, each given with its source.

    A source's k-th best claim counts 1/k, so repeating itself gains it little.
    """
    seen: Counter[Hashable] = Counter()
    merged = 0.0
    for confidence, source in sorted(members, key=lambda member: -member[0]):
        seen[source] += 1
        merged += (1 - merged) * confidence / seen[source]
    return merged


def calibrated(raw: float, temperature: float) -> float:
    """Temperature scaling of the log odds. Above 1 it draws a confidence towards a half."""
    if raw in (0.0, 1.0):
        return raw
    return (1 + math.tanh(math.log(raw / (1 - raw)) / temperature / 2)) / 2
