"""Measure how well each candidate fits the way that a name is used.

The weights in `scoring` were fitted to these measures: refit them after any change here.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from claimgraph.domain.authorities import Entity, NameInUse
from claimgraph.domain.embedding import Embedder
from claimgraph.domain.names import name_key
from claimgraph.domain.terms import question_terms

MAX_CLAIMS = 8
_TELLING_CLAIMS = 3
_NEARBY_WORDS = 5
# Places in the encoder's vocabulary between which a word goes from saying nothing to being rare.
_COMMON, _RARE = 100, 20_000
# Likeness of a text to a description that is not there: about that of two unrelated texts.
_UNRELATED = 0.1
_QUALIFIER = re.compile(r"(?<=\S)\s+\((.+)\)$")
# What follows the name in "X is a marine biologist who ...".
_DEFINITION = r" (?:is|was) (?:an?|the|our|my) (.{3,60}?)(?= (?:who|that|which|and)\b|[,.;(]|$)"
# A definition and a description that are less alike than this speak of different things.
_SAME_KIND = 0.4
_WORK = re.compile(
    r"\b(?:album|article|band|book|edition|episode|film|game|journal|magazine|novel|painting"
    r"|play|poem|series|single|song|thesis)\b"
)
_ABOUT_WORDS = re.compile(
    r"\b(?:family name|given name|surname|wikimedia|(?:scientific|scholarly) article)\b"
)


@dataclass(frozen=True, slots=True)
class Evidence:
    measures: dict[str, float]
    # Words of the candidate's label and description that the claims use too, rarest first.
    shared_words: tuple[str, ...]


def split_qualifier(name: str) -> tuple[str, str]:
    """`Mercury (planet)` is the name `Mercury`, with a word of context."""
    match = _QUALIFIER.search(name)
    return (name[: match.start()], match[1]) if match else (name, "")


def plain_label(entity: Entity) -> str:
    """The label as people would say it: a repository goes by its name without its owner."""
    return entity.label.rpartition("/")[2] if entity.key.startswith("github:") else entity.label


def gather(use: NameInUse, candidates: Sequence[Entity], embedder: Embedder) -> list[Evidence]:
    """The evidence for each candidate, in order. It blocks while texts are embedded."""
    context = _Context(use, embedder)
    context.embed([text for entity in candidates for text in context.texts_of(entity)])
    found = [context.weigh(entity, place) for place, entity in enumerate(candidates)]
    best_topic = max((evidence.measures["topic"] for evidence in found), default=0)
    for evidence in found:
        evidence.measures.update(best_topic=best_topic, namesakes=math.log(len(found)))
    return found


class _Context:
    def __init__(self, use: NameInUse, embedder: Embedder) -> None:
        self._embedder = embedder
        self._name, qualifier = split_qualifier(use.name)
        spellings = sorted({self._name, *use.aliases}, key=lambda text: (-len(text), text))
        self._mention = re.compile(rf"(?i)(?<!\w)(?:{'|'.join(map(re.escape, spellings))})(?!\w)")
        self._keys = {name_key(spelling) for spelling in spellings}
        self._claims = [f"{self._name} is a {qualifier}."] if qualifier else []
        self._claims += filter(str.strip, use.claims[:MAX_CLAIMS])
        self._claims = self._claims or [", ".join([self._name, *use.neighbours])]
        self._nearby = [self._around_mention(claim) for claim in self._claims]
        # With the name left in, any namesake resembles the claim.
        self._nameless = [self._without_name(claim) for claim in self._claims]
        self._definitions = [
            found[1]
            for claim in self._claims
            if (found := re.search(self._mention.pattern + _DEFINITION, claim))
        ]
        self._name_terms = set(question_terms(self._name))
        said = " ".join([*self._claims, *use.aliases, *use.neighbours])
        self._terms = set(question_terms(said)) - self._name_terms

    def texts_of(self, entity: Entity) -> tuple[str, str, str]:
        """Its label, its label with its description, and its description without the name."""
        label, description = plain_label(entity), entity.description or ""
        whole = f"{label}: {description}" if description else label
        return label, whole, self._without_name(description)

    def embed(self, texts: Sequence[str]) -> None:
        own = [self._name, *self._claims, *self._nearby, *self._nameless, *self._definitions]
        distinct = [text for text in dict.fromkeys([*own, *texts]) if text]
        self._vectors = dict(zip(distinct, self._embedder.embed(distinct), strict=True))

    def weigh(self, entity: Entity, place: int) -> Evidence:
        label, whole, description = self.texts_of(entity)
        label_terms = set(question_terms(label))
        shared = {
            word: self._rarity(word)
            for term, word in question_terms(whole).items()
            if term in self._terms
        }
        spelling = self._likeness([self._name], label)
        unmet = label_terms - self._name_terms - self._terms
        if not self._name_terms <= label_terms:
            unmet = set()
        if self._keys.intersection(map(name_key, entity.aliases)):
            # An alias counts for less than a label: the Virgin Mary is also called Madonna.
            spelling, unmet = (1 + spelling) / 2, set()
        kind = (entity.description or "").lower()
        work = _WORK.search(kind[:80])
        telling = [word for word in shared if shared[word] > 0]
        defined = self._definitions and description and not telling
        kinship = max(self._likeness([d], description) for d in self._definitions) if defined else 1
        measures = {
            "rank": math.log(place + 1),
            "spelling": spelling,
            "unmet_words": min(len(unmet), 3) / 3,
            "nearby": self._likeness(self._nearby, whole),
            "context": self._likeness(self._nameless, whole),
            "described": self._likeness(self._nearby, description),
            "topic": self._likeness(self._nameless, description),
            "known_as": self._likeness([self._name], description),
            "shared_words": math.log1p(sum(shared.values())),
            "unasked_work": bool(work and self._terms.isdisjoint(question_terms(work[0]))),
            "about_words": bool(_ABOUT_WORDS.search(kind)),
            "undescribed": not description,
            "long_name": len(self._name.split()) > 1,
            "defined_otherwise": max(0, _SAME_KIND - kinship),
        }
        return Evidence(measures, tuple(sorted(telling, key=lambda word: -shared[word])))

    def _likeness(self, texts: Sequence[str], other: str) -> float:
        if not other:
            return _UNRELATED
        cosines = sorted(float(self._vectors[text] @ self._vectors[other]) for text in texts)
        return fmean(cosines[-_TELLING_CLAIMS:])

    def _rarity(self, word: str) -> float:
        rank = self._embedder.word_rank(word)
        place = _RARE if rank is None else min(max(rank, _COMMON), _RARE)
        return math.log(place / _COMMON) / math.log(_RARE / _COMMON)

    def _without_name(self, text: str) -> str:
        return self._mention.sub("it", text)

    def _around_mention(self, claim: str) -> str:
        if not (mention := self._mention.search(claim)):
            return claim
        first = len(claim[: mention.start() + 1].split()) - 1
        end = len(claim[: mention.end()].split())
        return " ".join(claim.split()[max(0, first - _NEARBY_WORDS) : end + _NEARBY_WORDS])
