"""How relevant a claim is to a question, and the order of the hits."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from claimgraph.domain.terms import question_terms

COSINE_SHARE = 0.7
RELEVANCE_WEIGHT = 0.6
CONFIDENCE_WEIGHT = 0.4
# Below this, a claim is merely the nearest thing in the store.
RELEVANT = 0.35

_MIN_POOL = 120
_UNKNOWN_WORD_RANK = 40_000
# Vocabularies do not rank single characters by frequency. Most say more than "a" and "I" do.
_CHARACTER_RANK = 2_000
# Words this common would make the full-text index score most of the store.
_COMMON_WEIGHT = math.log(200)
_MAX_SEARCH_TERMS = 32


def pool_size(top_k: int) -> int:
    """How many of the most relevant claims are ranked."""
    return max(_MIN_POOL, 3 * top_k)


class Question:
    """A question's terms, each weighted by the rarity of its word in the language.

    Rarity in the store would rank better, but it would change with claims that are hidden from
    the reader or later than the view.
    """

    def __init__(self, text: str, word_rank: Callable[[str], int | None]) -> None:
        def weight(word: str) -> float:
            rank = 0 if word in ("a", "i") else word_rank(word)
            if rank is None:
                rank = _CHARACTER_RANK if len(word) == 1 else _UNKNOWN_WORD_RANK
            return math.log(rank + 2)

        self._weights = {term: weight(word) for term, word in question_terms(text).items()}
        self._total = math.fsum(self._weights.values())

    @property
    def search_terms(self) -> dict[str, float]:
        """The terms worth looking up, with their weights."""
        terms = sorted(self._weights, key=lambda term: -self._weights[term])
        telling = [term for term in terms if self._weights[term] > _COMMON_WEIGHT]
        return {term: self._weights[term] for term in (telling or terms)[:_MAX_SEARCH_TERMS]}

    def share_in(self, terms: str) -> float:
        """The weighted share of the question's terms that a claim's `terms` hold."""
        held = self._weights.keys() & terms.split()
        return math.fsum(self._weights[term] for term in held) / self._total if held else 0.0


@dataclass(frozen=True, slots=True)
class Nominee:
    """An eligible particle that an index put forward."""

    id: str
    content_key: str
    label: str
    terms: str
    # Whether it has ever had an equivalent or a rival.
    tied: bool
    cosine: float
    effective_confidence: float


@dataclass(frozen=True, slots=True)
class Scored:
    nominee: Nominee
    relevance: float
    relevant: bool

    @property
    def score(self) -> float:
        confidence = self.nominee.effective_confidence
        return RELEVANCE_WEIGHT * self.relevance + CONFIDENCE_WEIGHT * confidence

    @property
    def merit(self) -> tuple[bool, float, str, str]:
        """Sorts the relevant first, then by score, and the same way every time."""
        return not self.relevant, -self.score, self.nominee.content_key, self.nominee.id


def most_relevant(question: Question, nominees: Iterable[Nominee], size: int) -> list[Scored]:
    """The pool: the `size` most relevant nominees, in order of score."""
    scored = []
    for nominee in {nominee.id: nominee for nominee in nominees}.values():
        share = question.share_in(nominee.terms)
        relevance = COSINE_SHARE * min(max(nominee.cosine, 0.0), 1.0) + (1 - COSINE_SHARE) * share
        scored.append(Scored(nominee, relevance, relevance >= RELEVANT or share == 1))
    scored.sort(key=lambda item: (-item.relevance, item.nominee.content_key, item.nominee.id))
    return sorted(scored[:size], key=lambda item: -item.score)


def cut_off(clusters: list[list[Scored]], top_k: int) -> tuple[list[Scored], list[Scored]]:
    """The hits and the rest. A cluster stays together, at the place of its best member.

    A confident claim on another matter never takes the place of a relevant one.
    """
    by_merit = sorted(clusters, key=lambda cluster: min(item.merit for item in cluster))
    ranked = [(max(item.score for item in each), item) for each in by_merit for item in each]
    hits = sorted(ranked[:top_k], key=lambda pair: -pair[0])
    return [item for _, item in hits], [item for _, item in ranked[top_k:]]
