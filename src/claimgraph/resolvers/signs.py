"""Signs for and against a candidate that are set by rule, as the labelled data lacks them."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from claimgraph.domain.authorities import Entity, NameInUse
from claimgraph.domain.names import name_key, search_form
from claimgraph.domain.terms import question_terms
from claimgraph.resolvers.domains import own_key
from claimgraph.resolvers.evidence import plain_label, split_qualifier

# All in log odds.
_PER_MARK = 3.0
_SAME_CLASS = 2.0
_SINGLED_OUT = 2.0
_PER_LOG_PROMINENCE = 0.3
_RULED_OUT = -100.0

_PRONOUNS = re.compile(
    r"[Ii]ts?|[Hh](?:e|im|is|ers?)|[Ss]he|[Tt]h(?:ey|em|eirs?|is|at|ese|ose)|[Ww](?:e|ho)|[Uu]s"
    r"|[Oo]urs?|[Yy]ou(?:rs?)?|I|[Mm][ey]|(?i:(?:him|her|it|my|your)self|(?:them|our)selves)"
)
_PROPER_NOUN = re.compile(r"\b(?!(?:The|An|In|It|This)\b)[A-Z]\w+|\b\d{4}\b")
_YEAR = re.compile(r"(?<![#\d.,])\b(?:1\d|20)\d\d\b(?![.,]\d)")
_BIRTH_YEAR = re.compile(r"\((?:born |(?=\d{4}[–-]\d{4}\)))(\d{4})")
_CATALOGUE_NUMBER = re.compile(r"\b([a-z]+) ?# ?([a-z]?\d+\w*(?:\.\d+)?)")
# Enough of a word for "German" to meet "Germany".
_STEM_CHARS = 5


@dataclass(frozen=True, slots=True)
class Signs:
    """What to add to a candidate's two scores."""

    which: float
    listed: float


def is_pronoun(name: str) -> bool:
    return bool(_PRONOUNS.fullmatch(name))


def is_named_outright(name: str, entity: Entity) -> bool:
    """Whether the name is the candidate's id, its URL or its `owner/repo`."""
    namespace = entity.key.partition(":")[0]
    key = own_key(name, {namespace, "github"})
    if namespace not in ("github", "github-user"):
        return key == entity.key
    handles = {f"github:{text.lower()}" for text in (entity.label, *entity.aliases)}
    written = f"github:{name.lower().removeprefix('@')}" if re.search("^@|/", name) else None
    return not {key, written}.isdisjoint({entity.key, *handles})


def is_coin(entity: Entity) -> bool:
    return entity.subject_class == "nmo:NumismaticObject"


def signs_for(use: NameInUse, candidates: Sequence[Entity]) -> list[Signs]:
    fame = [math.log1p(max(0, c.prominence)) for c in candidates if c.prominence is not None]
    said = search_form(" ".join([use.name, *use.aliases, *use.claims, *use.neighbours]))
    singled_out = _singled_out(use.name, said, candidates)
    found = []
    for entity in candidates:
        fit = _PER_MARK * _marks(said, entity) if is_coin(entity) else 0.0
        if use.subject_class and use.subject_class == entity.subject_class:
            fit += 0 if is_coin(entity) else _SAME_CLASS
        lead = _SINGLED_OUT if entity.key in singled_out else 0.0
        if entity.prominence is not None:
            lead += _PER_LOG_PROMINENCE * (math.log1p(max(0, entity.prominence)) - fmean(fame))
        if _born_in_another_year(use, entity):
            fit -= _PER_MARK
        found.append(Signs(fit + lead, _RULED_OUT if _only_begins_alike(use, entity) else fit))
    return found


def _singled_out(name: str, said: str, candidates: Sequence[Entity]) -> set[str]:
    """Exact namesakes whose description alone has a place, person or year that the claims give."""
    given = question_terms(said).keys() - question_terms(name).keys()
    nouns = {
        entity.key: given.intersection(
            question_terms(" ".join(_PROPER_NOUN.findall(entity.description or "")))
        )
        for entity in candidates
        if name_key(entity.label) == name_key(split_qualifier(name)[0]) and not is_coin(entity)
    }
    holders = Counter(noun for found in nouns.values() for noun in found)
    return {key for key, found in nouns.items() if any(holders[noun] == 1 for noun in found)}


def _only_begins_alike(use: NameInUse, entity: Entity) -> bool:
    """A search matches the start of a label, so `Ada Lind` finds `Ada Lindqvist`."""
    name = split_qualifier(use.name)[0]
    key, label = name_key(name), name_key(plain_label(entity))
    return (
        not name.islower()
        and label.startswith(key)
        and label[len(key) : len(key) + 1].isalnum()
        and not question_terms(name).keys() <= question_terms(label).keys()
        and key not in map(name_key, entity.aliases)
    )


def _born_in_another_year(use: NameInUse, entity: Entity) -> bool:
    if not (listed := _BIRTH_YEAR.search(entity.description or "")):
        return False
    birth = re.compile(rf"{re.escape(use.name)}(?: was |, | \()born [^.;]{{0,40}}?\b(\d{{4}})\b")
    years = {year for claim in use.claims for year in birth.findall(claim)}
    return bool(years) and listed[1] not in years


def _marks(said: str, coin: Entity) -> int:
    """Issuer, years and catalogue number: one for each that agrees, less one for each clash."""
    described = search_form(coin.description or "")
    issuer = {word[:_STEM_CHARS] for word in re.findall(r"[^\W\d]{4,}", described.split(",")[0])}
    words = {word[:_STEM_CHARS] for word in re.findall(r"\w+", said)}
    marks = int(bool(issuer & words))
    span = [int(year) for year in _YEAR.findall(described)]
    if span and (years := [int(year) for year in _YEAR.findall(said)]):
        marks += 1 if any(min(span) <= year <= max(span) for year in years) else -1
    given = _CATALOGUE_NUMBER.findall(said)
    for catalogue, number in _CATALOGUE_NUMBER.findall(described):
        if numbers := [value for code, value in given if code == catalogue]:
            marks += 1 if number in numbers else -1
    return marks
