"""Turn evidence into two chances: which candidate is meant, and whether any of them is.

Both sets of weights come from `python -m benchmarks.linking_fit`.
"""

import math
from collections.abc import Mapping, Sequence

# A softmax over the candidates, supposing that the right one is among them.
WHICH = {
    "rank": -2.14,
    "spelling": 4.64,
    "unmet_words": -2.14,
    "nearby": 4.65,
    "context": 8.02,
    "described": 1.96,
    "known_as": 2.15,
    "shared_words": 0.84,
    "unasked_work": -1.21,
    "about_words": -3.21,
    "undescribed": -2.54,
}
# A logistic regression on a candidate: is it the thing, or only a namesake of something unlisted?
LISTED = {
    "constant": -3.14,
    "rank": -0.18,
    "described": 5.4,
    "topic": 4.67,
    "best_topic": 7.35,
    "shared_words": 0.72,
    "namesakes": 1.23,
    "defined_otherwise": -19.43,
    "long_name": 0.45,
}
# A pin needs both.
SURE_WHICH = 0.65
SURE_LISTED = 0.55


def score(measures: Mapping[str, float], weights: Mapping[str, float]) -> float:
    given = {**measures, "constant": 1}
    return sum(weight * given[name] for name, weight in weights.items())


def shares(scores: Sequence[float]) -> list[float]:
    highest = max(scores)
    odds = [math.exp(value - highest) for value in scores]
    return [value / sum(odds) for value in odds]


def chance(log_odds: float) -> float:
    return shares([log_odds, 0])[0]
