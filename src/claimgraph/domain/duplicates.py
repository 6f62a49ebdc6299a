"""Which subjects may be one thing: pairs by name and id, then weighed by their claims."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import chain, combinations, product
from typing import NamedTuple

from claimgraph.domain.base import Model
from claimgraph.domain.claim_samples import Sample
from claimgraph.domain.external_ids import namespace_of
from claimgraph.domain.name_likeness import (
    ParsedName,
    blocking_keys,
    compare,
    parse_name,
    short_forms,
)
from claimgraph.domain.terms import claim_terms

# Names that share a key are compared only if there are at most this many.
LARGEST_BLOCK = 200
# Two subjects that go by one name are often namesakes that were kept apart on purpose.
_NAMESAKES = 0.55
_BY_ALIASES = 0.75
_SIMILAR_CLAIMS = 0.4
_NEIGHBOURS_SHOWN = 3


class EvidenceKind(StrEnum):
    """What a piece of evidence about a pair of subjects rests on."""

    NAME = "NAME"
    EXTERNAL_ID = "EXTERNAL_ID"
    NEIGHBOURS = "NEIGHBOURS"
    CLAIMS = "CLAIMS"
    CLASS = "CLASS"
    RIVALS = "RIVALS"


class Evidence(Model):
    kind: EvidenceKind
    # From -1 to 1. Below 0, it speaks against a merge.
    weight: float
    text: str


class Identity(NamedTuple):
    """What a subject is called. The first name is the one that it goes by."""

    id: str
    names: list[str]
    pins: list[str]
    # The ids that its pins' authorities give for the same thing.
    same_as: list[str]
    # Unconfirmed ids, each with its confidence.
    might_be: list[tuple[str, float]]


@dataclass(slots=True)
class Pair:
    one: Identity
    other: Identity
    evidence: list[Evidence] = field(default_factory=list)

    @property
    def score(self) -> float:
        """Each piece for the pair removes a share of the doubt, and each against, of the rest."""
        weights = [each.weight for each in self.evidence]
        doubt = math.prod(1 - weight for weight in weights if weight > 0)
        return (1 - doubt) * math.prod(1 + weight for weight in weights if weight < 0)

    def note(self, kind: EvidenceKind, weight: float, text: str) -> None:
        self.evidence.append(Evidence(kind=kind, weight=round(weight, 3), text=text))


def ranked(pairs: Iterable[Pair]) -> list[Pair]:
    return sorted(pairs, key=lambda p: (-p.score, sorted(p.one.names + p.other.names), p.one.id))


def candidate_pairs(
    subjects: Sequence[Identity], distinct: Collection[frozenset[str]]
) -> tuple[list[Pair], int]:
    """The pairs that names or ids bring together, and how many blocks were too large to compare."""
    names = [[parse_name(name) for name in subject.names] for subject in subjects]
    places, skipped = _blocked(subjects, names)
    pairs = []
    for first, second in sorted(places):
        pair = Pair(subjects[first], subjects[second])
        if frozenset((pair.one.id, pair.other.id)) in distinct or _ids_clash(pair.one, pair.other):
            continue
        _weigh_identity(pair, names[first], names[second])
        if pair.evidence:
            pairs.append(pair)
    _discount_rivals(pairs)
    return ranked(pairs), skipped


def _blocked(
    subjects: Sequence[Identity], names: Sequence[Sequence[ParsedName]]
) -> tuple[set[tuple[int, int]], int]:
    # Most keys fit one subject, and making a set for each would take most of the time.
    first: dict[str, int] = {}
    later: dict[str, set[int]] = defaultdict(set)
    for place, subject in enumerate(subjects):
        ids = (*subject.pins, *subject.same_as, *dict(subject.might_be))
        for key in chain(ids, *map(blocking_keys, names[place])):
            if first.setdefault(key, place) != place:
                later[key].add(place)
    shortened: dict[str, set[int]] = defaultdict(set)
    for place, own in enumerate(names):
        for name in own:
            for key in short_forms(name):
                if key in first:
                    shortened[key].add(place)

    pinned = [_namespaces(subject.pins) for subject in subjects]
    found: set[tuple[int, int]] = set()
    skipped = 0
    for key in later.keys() | shortened.keys():
        block, longer = {first[key], *later.get(key, ())}, shortened.get(key, set())
        small = [group if len(group) <= LARGEST_BLOCK else () for group in (block, longer)]
        skipped += len(block) + len(longer) > sum(map(len, small))
        for pairs in (combinations(small[0], 2), product(*small)):
            # No id is pinned twice, so two pins in one namespace differ.
            found.update(
                (a, b) if a < b else (b, a)
                for a, b in pairs
                if a != b and pinned[a].isdisjoint(pinned[b])
            )
    return found, skipped


def _ids_clash(one: Identity, other: Identity) -> bool:
    if not (one.same_as or other.same_as):
        return False
    ours, theirs = {*one.pins, *one.same_as}, {*other.pins, *other.same_as}
    return bool((_namespaces(ours) & _namespaces(theirs)) - _namespaces(ours & theirs))


def _namespaces(keys: Iterable[str]) -> set[str]:
    return set(map(namespace_of, keys))


def _weigh_identity(pair: Pair, ours: Sequence[ParsedName], theirs: Sequence[ParsedName]) -> None:
    one, other = pair.one, pair.other
    if ours[0].marks and theirs[0].marks and ours[0].marks != theirs[0].marks:
        return
    if shared := {*one.pins, *one.same_as} & {*other.pins, *other.same_as}:
        pair.note(EvidenceKind.EXTERNAL_ID, 0.95, f"Both are {min(shared)}.")
    # An alias "GPT" does not make GPT-4 the same as a subject that is never called GPT-4.
    marks = ours[0].marks or theirs[0].marks
    if not all(any(name.marks == marks for name in names) for names in (ours, theirs)):
        return
    if best := max(_alike(ours, theirs), default=None):
        pair.note(EvidenceKind.NAME, *best)
    for unsure, sure in ((one, other), (other, one)):
        for key, confidence in unsure.might_be:
            if key in sure.pins:
                text = f"One is {key}, which is a candidate for the other."
                pair.note(EvidenceKind.EXTERNAL_ID, 0.6 * confidence, text)


def _alike(ours: Sequence[ParsedName], theirs: Sequence[ParsedName]) -> Iterator[tuple[float, str]]:
    for one, other in product(ours, theirs):
        if likeness := compare(one, other):
            aliases = (one.key != ours[0].key) + (other.key != theirs[0].key)
            strength = likeness.strength * _BY_ALIASES**aliases
            if one.key == other.key:
                yield strength if aliases else _NAMESAKES, f"Both are called “{one.text}”."
            else:
                yield strength, f"“{one.text}” and “{other.text}” {likeness.reason}."


def _discount_rivals(pairs: Sequence[Pair]) -> None:
    """The name J. Smith is like both John Smith and Jane Smith, and can be only one of them."""
    fits: dict[str, dict[str, float]] = defaultdict(dict)
    for pair in pairs:
        fits[pair.one.id][pair.other.id] = fits[pair.other.id][pair.one.id] = pair.score
    for pair in pairs:
        ends, score = (pair.one.id, pair.other.id), pair.score
        rivals = sum(
            rival != far and fit >= score and rival not in fits[far]
            for near, far in (ends, ends[::-1])
            for rival, fit in fits[near].items()
        )
        if rivals:
            text = f"One of them fits {rivals} more at least as well."
            pair.note(EvidenceKind.RIVALS, -0.5 * rivals / (rivals + 1), text)


class Surroundings:
    """The claims of the subjects under comparison. What many of them share counts for little."""

    def __init__(self, samples: Mapping[str, Sample]) -> None:
        self._samples = samples
        self._neighbours = {
            subject: {each for claim in sample.claims for each in claim.neighbours}
            for subject, sample in samples.items()
        }
        self._terms = {
            claim.id: set(claim_terms(claim.content).split())
            for sample in samples.values()
            for claim in sample.claims
        }
        self._beside = Counter(each for found in self._neighbours.values() for each in found)
        uses = Counter(term for terms in self._terms.values() for term in terms)
        self._rarity = {term: math.log(1 + len(self._terms) / n) for term, n in uses.items()}

    def shared_neighbours(self, pair: Pair) -> list[str]:
        shared = self._neighbours[pair.one.id] & self._neighbours[pair.other.id]
        return sorted(shared, key=lambda each: (self._beside[each], each))

    def weigh(self, pair: Pair, names: Mapping[str, str]) -> None:
        """Add what the claims say of the pair. `names` has the name of every subject by id."""
        if pair.other.id in self._neighbours[pair.one.id] or (
            pair.one.id in self._neighbours[pair.other.id]
        ):
            # Such a claim shares all its words and neighbours with itself, which shows nothing.
            if not any(parse_name(each.names[0]).is_acronym for each in (pair.one, pair.other)):
                pair.note(EvidenceKind.CLAIMS, -0.4, "A claim names both, as two things.")
            else:
                pair.note(EvidenceKind.CLAIMS, 0.2, "A claim names both.")
            return
        if shared := [each for each in self.shared_neighbours(pair) if each in names]:
            rarity = sum(1 / (self._beside[each] - 1) for each in shared)
            listed = ", ".join(f"“{names[each]}”" for each in shared[:_NEIGHBOURS_SHOWN])
            more = len(shared) - _NEIGHBOURS_SHOWN
            text = f"Both are named with {listed}" + (f" and {more} more." if more > 0 else ".")
            pair.note(EvidenceKind.NEIGHBOURS, 0.4 * rarity / (rarity + 1), text)
        overlap, ours, theirs = max(self._overlaps(pair), default=(0.0, "", ""))
        if overlap >= _SIMILAR_CLAIMS:
            pair.note(EvidenceKind.CLAIMS, 0.25 * overlap, f"“{ours}” is like “{theirs}”")

    def _overlaps(self, pair: Pair) -> Iterator[tuple[float, str, str]]:
        own = set(claim_terms(" ".join(pair.one.names + pair.other.names)).split())
        ours, theirs = (
            [(self._terms[claim.id] - own, claim.content) for claim in self._samples[each].claims]
            for each in (pair.one.id, pair.other.id)
        )
        for (our_terms, our_text), (their_terms, their_text) in product(ours, theirs):
            if len(common := our_terms & their_terms) > 1:
                shared = math.fsum(map(self._rarity.__getitem__, common))
                whole = math.fsum(map(self._rarity.__getitem__, our_terms | their_terms))
                yield shared / whole, our_text, their_text


def weigh_classes(pair: Pair, ours: str | None, theirs: str | None) -> None:
    if ours and theirs and ours.casefold() != theirs.casefold():
        pair.note(EvidenceKind.CLASS, -0.3, f"Their classes differ: {ours}, and {theirs}.")


def survivor(pair: Pair, claims: Mapping[str, int]) -> tuple[Identity, Identity, str]:
    """The subject to merge away, the one to keep, and why that one."""
    reasons = ("it has an outside id", "it has more claims", "its name is fuller", "either will do")

    def merits(subject: Identity) -> tuple[bool, int, tuple[int, bool], str]:
        name = subject.names[0]
        return bool(subject.pins), claims[subject.id], (len(name), not name.isascii()), subject.id

    source, target = sorted((pair.one, pair.other), key=merits)
    differences = zip(reasons, merits(source), merits(target), strict=True)
    return source, target, next(reason for reason, a, b in differences if a != b)
