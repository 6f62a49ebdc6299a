"""The clauses that hide in a bracket, an opening phrase or a description."""

from collections.abc import Iterator
from dataclasses import replace

from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.judges.rules.clause import Clause
from claimgraph.judges.rules.tokens import Token, is_date, word_token
from claimgraph.judges.rules.values import Period, Quantity
from claimgraph.judges.rules.verbs import is_participle, opens_with_verb

_OWN_MEASURES = word_set("mass length area")
_PEOPLE = word_set("people person inhabitant resident employee")
_LONGEST_NAME = 12
_UNREAD = lexicon.AUXILIARIES | word_set(", ; . and but which who")


def without_brackets(tokens: list[Token]) -> tuple[list[Token], list[Clause]]:
    """Drop a bracket that converts a figure, and read one that gives the dates of a life."""
    kept: list[Token] = []
    asides: list[Clause] = []
    opened = None
    for token in tokens:
        if token.word == "(" and not token.referent:
            opened = len(kept)
        elif token.word == ")" and opened is not None:
            before, inside = kept[:opened], kept[opened:]
            is_conversion = len(inside) == 1 and all(
                isinstance(each.value, Quantity) and each.value.unit
                for each in (*inside, *[t for t in before[-2:] if t.value][-1:])
            )
            life = _life(before, inside) if not asides and opened < _LONGEST_NAME else []
            asides += life
            qualifiers = [replace(t, forms=frozenset()) for t in inside if t.word not in _UNREAD]
            kept[opened:] = [] if life or is_conversion else qualifiers
            opened = None
        else:
            kept.append(token)
    return kept, asides


def _life(name: list[Token], inside: list[Token]) -> list[Clause]:
    if not inside or not name or not all(t.is_name or t.text.istitle() or not t.key for t in name):
        return []
    last = inside[-1]
    # Bare years may be a reign or a war, so it takes a personal name or full dates.
    if isinstance(last.value, Period) and (last.value.start.days or _is_lifelong(last.value)):
        ends = (("born", last.value.start), ("died", last.value.end))
        return [
            Clause(name, [word_token(verb), Token("", 0, 0, "", date.key, value=date)])
            for verb, date in ends
        ]
    if is_date(last) and any(token.word in {"born", "b"} for token in inside):
        return [Clause(name, [word_token("born"), last])]
    if is_participle(inside):
        return [Clause(name, inside)]
    return []


def _is_lifelong(period: Period) -> bool:
    start, end = period.start.years, period.end.years
    return bool(start and end and 30 <= end[0] - start[0] <= 110)


def described(clause: Clause) -> Iterator[Clause]:
    """Part "Acme is a firm founded in 1911", and the like with "that" or "with", in two."""
    predicate = clause.predicate
    words = [token.word for token in predicate[:2]]
    if words[0] in lexicon.COPULAS and words[1:] in (["a"], ["an"]):
        is_placed = False
        for at, token in enumerate(predicate[3:], 3):
            rest = predicate[at + 1 :]
            is_people = token.word == "of" and any(t.key in _PEOPLE for t in rest[1:2])
            if (token.word == "with" or is_people) and any(
                isinstance(t.value, Quantity) for t in rest[:5]
            ):
                rest = [word_token("has"), *rest]
            elif not is_placed and is_participle(predicate[at : at + 3]):
                rest = predicate[at:]
            elif is_placed or token.word != "that" or not opens_with_verb(rest):
                is_placed |= token.word in lexicon.PREPOSITIONS
                continue
            yield Clause(clause.subject, predicate[:at], clause.lead)
            yield Clause(clause.subject, rest, clause.lead)
            return
    yield clause


def opening_description(part: list[Token]) -> list[Token]:
    """The predicate within "With a weight of 3 g,", "At 3 g," or "Since its founding in 1911,"."""
    value = part[1].value if len(part) > 1 else None
    if part[0].word == "with" and any(isinstance(token.value, Quantity) for token in part):
        return [word_token("has"), *part[1:]]
    if part[0].word == "at" and isinstance(value, Quantity) and value.dimension in _OWN_MEASURES:
        return [word_token("is"), *part[1:]]
    if [token.key for token in part[:3]] == ["since", "its", "start"]:
        return [word_token("founded"), *part[3:]]
    return []
