"""Which subject a name from outside the store stands for."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import product
from typing import Annotated

from pydantic import Field, StringConstraints
from rapidfuzz import fuzz

from claimgraph.domain.base import Model, ShortText
from claimgraph.domain.external_ids import ExternalKey, namespace_of
from claimgraph.domain.limits import MAX_CLAIM_CHARS
from claimgraph.domain.name_likeness import ParsedName, compare, parse_name
from claimgraph.domain.names import name_key, search_form
from claimgraph.domain.records import Subject
from claimgraph.domain.terms import claim_terms

DEFAULT_CANDIDATES = 5
MAX_CANDIDATES = 100

_BY_ID = 100.0
_BY_NAME = 95.0
_BY_ALIAS = 90.0
_LOWEST = 35.0
_UNCLASSED = 0.9
_CONTEXT_POINTS = 4.0
_PIECE = 4
_WORDS_SEARCHED = 4

Cell = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_CLAIM_CHARS)]


class MatchQuery(Model):
    text: Cell = Field("", description="A name, a subject's id, NAMESPACE:ID or a catalogue's URL.")
    external_ids: tuple[ExternalKey, ...] = Field(
        (), max_length=20, description="Outside ids that the thing is known to have."
    )
    classes: tuple[ShortText, ...] = Field(
        (), max_length=20, description="Only subjects of one of these classes."
    )
    include_unclassed: bool = Field(
        False, description="With `classes`, also offer subjects that have no class."
    )
    context: Cell = Field("", description="Words that put namesakes in order, such as a year.")
    limit: int = Field(
        DEFAULT_CANDIDATES, ge=1, le=MAX_CANDIDATES, description="At most this many candidates."
    )

    @property
    def admitted_classes(self) -> list[str]:
        """In lower case, with "" for no class. Empty if any will do."""
        wanted = [name.lower() for name in self.classes]
        return [*wanted, ""] if wanted and self.include_unclassed else wanted


@dataclass(frozen=True, slots=True)
class Fit:
    subject: Subject
    # From 0 to 100.
    score: float
    # Whether it is clearly the one.
    match: bool


def search_pieces(text: str) -> list[str]:
    """Parts of a name, of which a misspelt or reordered form still holds some."""
    form = search_form(text)
    pieces = [form]
    for word in sorted(parse_name(text).core, key=len, reverse=True)[:_WORDS_SEARCHED]:
        half = max(_PIECE, len(word) // 2)
        pieces += (word[:half], word[-half:])
    # One or two Latin letters are in most names.
    return [piece for piece in dict.fromkeys(pieces) if len(piece) > 2 or not piece.isascii()]


def fits(
    query: MatchQuery,
    identified: Iterable[Subject],
    named: Iterable[Subject],
    firmly_named: Collection[str],
) -> list[Fit]:
    """The candidates, best first, from the subjects that have the query's ids or a name like it.

    A match is the only subject with the id, or else the only one with the name.
    """
    by_id = {subject.id: subject for subject in identified}
    sure = [Fit(subject, _BY_ID, len(by_id) == 1) for subject in by_id.values()]
    name = parse_name(query.text)
    scored = [
        (_name_score(name, subject), subject)
        for subject in named
        if subject.id not in by_id and _has_class(query, subject)
    ]
    namesakes = [subject.id for _, subject in scored if _is_called(subject, name)]
    clear = len(namesakes) == 1 and namesakes[0] in firmly_named and not sure
    others = []
    for score, subject in sorted(scored, key=lambda s: (-s[0], s[1].canonical_name, s[1].id)):
        unclassed = bool(query.classes) and subject.subject_class is None
        if score >= _LOWEST and not _has_other_id(query, subject):
            match = clear and subject.id in namesakes and not unclassed
            others.append(Fit(subject, score * (_UNCLASSED if unclassed else 1), match))
    return sure + sorted(others, key=lambda fit: -fit.score)


def with_context(fit: Fit, context: str, account: str) -> float:
    """The score, raised a little by the share of the context's words in the subject's account."""
    wanted = set(claim_terms(context).split())
    share = len(wanted.intersection(claim_terms(account).split())) / len(wanted) if wanted else 0
    return min(_BY_ID, fit.score + _CONTEXT_POINTS * share)


def _is_called(subject: Subject, name: ParsedName) -> bool:
    """Mercury (planet) is among those called Mercury."""
    return any(
        name.key in (key := name_key(each), key.partition(" (")[0])
        for each in (subject.canonical_name, *subject.aliases)
    )


def _has_class(query: MatchQuery, subject: Subject) -> bool:
    return not query.classes or (subject.subject_class or "").lower() in query.admitted_classes


def _has_other_id(query: MatchQuery, subject: Subject) -> bool:
    return any(
        pin.namespace == namespace_of(key) and pin.key not in query.external_ids
        for pin, key in product(subject.external_ids, query.external_ids)
    )


def _name_score(name: ParsedName, subject: Subject) -> float:
    own, *aliases = map(parse_name, [subject.canonical_name, *subject.aliases])
    return max(
        [
            _BY_NAME * _likeness(name, own),
            *(_BY_ALIAS * _likeness(name, alias) for alias in aliases),
        ]
    )


def _likeness(one: ParsedName, other: ParsedName) -> float:
    if likeness := compare(one, other):
        return 0.5 + likeness.strength / 2
    ours, theirs = " ".join(one.words), " ".join(other.words)
    overlap = (fuzz.token_set_ratio(ours, theirs) + fuzz.ratio(ours, theirs)) / 200
    return overlap * (0.65 if one.marks == other.marks else 0.5)
