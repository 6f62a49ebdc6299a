"""Whether a subject's claims fall into unrelated groups.

The subject's name is in every claim and makes them all alike, so it is masked before they are
embedded. Two groups are unrelated when they share no topic *and* speak of different kinds of thing.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from claimgraph.domain.claim_samples import SampledClaim
from claimgraph.domain.embedding import Vector
from claimgraph.domain.kinds_of_thing import KINDS
from claimgraph.domain.terms import question_terms

Matrix: TypeAlias = NDArray[np.float32]
Places: TypeAlias = NDArray[np.intp]

SMALLEST_GROUP = 2
FEWEST_CLAIMS = 2 * SMALLEST_GROUP

_MASK = "it"
# How far a claim's fit to a kind follows its nearest phrase rather than all of them.
_SOFTNESS = 0.05
_KIND_SHARE = 2.0
# The share of a group that the subject must lead for the group to show what kind of thing it is.
_FEWEST_LEADING = 0.3
# What adds to or takes from the gap between two groups' kinds.
_TOPIC_WEIGHT = 0.5
_COHESION_WEIGHT = 0.1
_FULL_COHESION = 0.35
_NEIGHBOUR_WEIGHT = 0.1
_DOCUMENT_WEIGHT = 0.02
# The separation at which the score is one half, and the rise that takes it to three quarters.
_MIDPOINT = 0.055
_SPREAD = 0.04
_TELLING_WORDS = 4
_COMMON_RANK = 250


@dataclass(frozen=True, slots=True)
class Group:
    # The most typical comes first.
    claims: list[SampledClaim]
    words: list[str]


@dataclass(frozen=True, slots=True)
class Division:
    """`score` is from 0 to 1. It orders subjects, and is not a probability."""

    score: float
    # The largest comes first.
    groups: list[Group]


def masked(claim: SampledClaim, names: Iterable[str]) -> tuple[str, bool]:
    """The claim with a pronoun for the subject, and whether the subject leads it.

    It leads if it opens a clause, or is the only subject.
    """
    forms = {*names, claim.mention}
    forms |= {re.sub(r" \(.*\)$", "", form) for form in forms}
    text, before = claim.content, None
    # The last word alone is how a text goes on to call a person.
    for wordings in (forms, {form.rpartition(" ")[2] for form in forms}):
        either = "|".join(
            map(re.escape, sorted(filter(None, wordings), key=lambda w: (-len(w), w)))
        )
        pattern = rf"(?<![a-z0-9])(?:(?:the|an?) )?(?:{either})(?:e?s)?(?![a-z0-9])"
        if before is None and (found := re.search(pattern, text, re.IGNORECASE)):
            before = text[: found.start()].rpartition(", ")[2].split()
        text = re.sub(pattern, _MASK, text, flags=re.IGNORECASE)
    return text, not (before and claim.neighbours)


class Splitter:
    """Its methods block while they embed."""

    def __init__(
        self,
        embed: Callable[[Sequence[str]], list[Vector]],
        word_rank: Callable[[str], int | None],
    ) -> None:
        self._embed = embed
        self._word_rank = word_rank
        self._kinds = [
            np.array(embed([f"{_MASK} {phrase}" for phrase in phrases]))
            for phrases in KINDS.values()
        ]

    def divide(
        self, names: Sequence[str], claims: Sequence[SampledClaim], min_score: float
    ) -> Division | None:
        """The groups, which hold every claim once, if they score at least `min_score`."""
        if len(claims) < FEWEST_CLAIMS:
            return None
        texts, leads = zip(*(masked(claim, names) for claim in claims), strict=True)
        vectors = np.array(self._embed(texts))
        fits = [np.exp(vectors @ kind.T / _SOFTNESS).mean(axis=1) for kind in self._kinds]
        space = _Space(claims, vectors, _SOFTNESS * np.log(np.stack(fits, axis=1)), np.array(leads))
        score, *halves = space.bisect(np.arange(len(claims)))
        if score < min_score:
            return None
        parts = [part for half in halves for part in space.parts(half, max(min_score, 0.75))]
        words = [question_terms(text) for text in texts]
        groups = [
            Group(
                [claims[place] for place in space.by_typicality(part)], self._telling(words, part)
            )
            for part in sorted(parts, key=lambda part: (-len(part), part.min()))
        ]
        return Division(score, groups)

    def _telling(self, words: Sequence[dict[str, str]], part: Places) -> list[str]:
        """The uncommon words that the group uses most, and the other claims least."""
        spelling = {term: word for place in part for term, word in words[place].items()}
        inside = Counter(term for place in part for term in words[place])
        everywhere = Counter(term for each in words for term in each)
        outside = len(words) - len(part)

        def merit(term: str) -> float:
            return inside[term] / len(part) - (everywhere[term] - inside[term]) / outside

        telling = [
            term
            for term, word in spelling.items()
            if word.isalpha() and len(word) > 1 and merit(term) > 0
            if (rank := self._word_rank(word)) is None or rank > _COMMON_RANK
        ]
        return [spelling[term] for term in sorted(telling, key=merit, reverse=True)][
            :_TELLING_WORDS
        ]


@dataclass(frozen=True, slots=True)
class _Space:
    claims: Sequence[SampledClaim]
    vectors: Matrix
    # How well each claim fits each kind of thing.
    fits: Matrix
    leads: NDArray[np.bool_]

    def parts(self, places: Places, min_score: float) -> list[Places]:
        if len(places) >= FEWEST_CLAIMS:
            score, *halves = self.bisect(places)
            if score >= min_score:
                return [part for half in halves for part in self.parts(half, min_score)]
        return [places]

    def bisect(self, places: Places) -> tuple[float, Places, Places]:
        """The score of the cut along a main axis that leaves the tightest halves, and those."""
        fits = self.fits[places] - self.fits[places].mean(axis=1, keepdims=True)
        points = np.hstack([self.vectors[places], _KIND_SHARE * fits * self.leads[places, None]])
        points -= points.mean(axis=0)
        count = len(places)
        sizes = np.arange(SMALLEST_GROUP, count - SMALLEST_GROUP + 1)
        cuts = []
        for axis in np.linalg.svd(points, full_matrices=False).U.T[:2]:
            order = np.argsort(axis, kind="stable")
            sums = np.cumsum(points[order], axis=0)[sizes - 1]
            explained = (sums**2).sum(axis=1) / (sizes * (count - sizes))
            cuts.append((explained.max(), np.split(places[order], [sizes[explained.argmax()]])))
        one, other = max(cuts, key=lambda cut: cut[0])[1]
        return (
            float(1 / (1 + 3 ** ((_MIDPOINT - self._separation(one, other)) / _SPREAD))),
            one,
            other,
        )

    def by_typicality(self, places: Places) -> Places:
        centre = self.vectors[places].mean(axis=0)
        return places[np.argsort(-self.vectors[places] @ centre, kind="stable")]

    def _separation(self, one: Places, other: Places) -> float:
        across = float(self.vectors[one].mean(axis=0) @ self.vectors[other].mean(axis=0))
        related = (
            _TOPIC_WEIGHT * across
            + _NEIGHBOUR_WEIGHT * self._bridged(one, other, lambda claim: claim.neighbours)
            + _DOCUMENT_WEIGHT * self._bridged(one, other, lambda claim: claim.documents)
        )
        leading = one[self.leads[one]], other[self.leads[other]]
        if min(self.leads[one].mean(), self.leads[other].mean()) < _FEWEST_LEADING:
            # "So-and-so was born in it" can be on any topic, and says little of what it is.
            return -max(related, 0.0)
        cohesion = min((self._cohesion(one) + self._cohesion(other)) / 2, _FULL_COHESION)
        return self._kind_gap(*leading) + _COHESION_WEIGHT * cohesion - related

    def _cohesion(self, places: Places) -> float:
        """The mean cosine between two of the claims."""
        total, count = self.vectors[places].sum(axis=0), len(places)
        return float(total @ total - count) / (count * (count - 1))

    def _kind_gap(self, one: Places, other: Places) -> float:
        """How much worse the groups fit one kind of thing than each fits its own."""
        ours, theirs = self.fits[one].mean(axis=0), self.fits[other].mean(axis=0)
        return float(ours.max() + theirs.max() - (ours + theirs).max())

    def _bridged(
        self, one: Places, other: Places, links: Callable[[SampledClaim], list[str]]
    ) -> float:
        """The share of the claims that have a link in common with the other group."""
        ours, theirs = ([set(links(self.claims[place])) for place in each] for each in (one, other))
        shared = set().union(*ours) & set().union(*theirs)
        return sum(not shared.isdisjoint(each) for each in ours + theirs) / len(ours + theirs)
