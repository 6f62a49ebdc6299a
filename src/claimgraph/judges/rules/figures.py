"""The questions that a clause answers with a figure."""

from dataclasses import replace
from itertools import pairwise

from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.judges.rules import vocabulary
from claimgraph.judges.rules.answers import Answer, actor_of
from claimgraph.judges.rules.clause import Clause
from claimgraph.judges.rules.tokens import Token
from claimgraph.judges.rules.values import COUNT, Code, Moment, Quantity
from claimgraph.judges.rules.verbs import Tense, Verb

_GROUPS = word_set("employee population capacity student member")
_PEOPLE = word_set("people person")
_SHAPE_OF_VERB = {"stand": "height", "run": "length"}
_TALLER_THAN_BUILDINGS = 1_000
_LIGHT = vocabulary.LIGHT_WORDS | {"be", "have", "version"}


def measures(clause: Clause, verb: Verb) -> list[Answer]:
    """A size, a count, a price, a port or a version."""
    figures = _figures(clause, verb)
    if not figures or not _are_conditions(figures[1:], verb.rest):
        return []
    figure, tokens = figures[0], clause.tokens
    if _describes_noun(figure, verb):
        tokens = tokens[: tokens.index(figure) + 2]
    others = [token for token in tokens if token is not figure and token is not verb.negator]
    value = _as_figure(figure, tokens, verb)
    if _is_one_of_many(figure, tokens, verb):
        return []
    if verb.tense is Tense.PAST and not _is_total(verb, others):
        return []

    dimension = value.dimension if isinstance(value, Quantity) else COUNT
    synonyms = vocabulary.MEASURE_SYNONYMS.get(dimension, {})
    terms, about = set(), []
    for token in others:
        if token.is_name or token.referent:
            about.append(token)
        elif token.key in synonyms:
            terms.add(synonyms[token.key])
        elif token.is_content and token.key not in _LIGHT:
            about.append(token)
    terms.discard("-")
    is_plain = verb.key in synonyms or verb.key in _LIGHT
    is_directed = not is_plain or any(token.word == "than" for token in others)
    answer = Answer(
        about, frozenset(terms), value, verb.tense, actor_of(clause, verb) if is_directed else ()
    )
    if isinstance(value, Code):
        # "Debian 11" may be a subject of its own, but it is the answer here.
        about = [
            replace(t, referent=None) if t in verb.rest and t.referent is figure.referent else t
            for t in about
        ]
        return [replace(answer, about=about)]
    if value.hedge == "over" and any(token.key in {"must", "require"} for token in others):
        answer = replace(answer, value=replace(value, high=value.low))
    if value.unit == "year" and "age" in terms:
        return [replace(answer, value=value.in_years())]
    # A count is in no dimension, so that it meets "has no moons".
    if dimension == COUNT:
        # "Employees: 120" is today's count.
        return _counts(replace(answer, tense=verb.tense or Tense.PRESENT), verb)
    readings = _lengths(answer, value, verb) if dimension == "length" else [answer]
    return [replace(each, terms=each.terms | {f"in {dimension}"}) for each in readings]


def _lengths(answer: Answer, value: Quantity, verb: Verb) -> list[Answer]:
    terms = answer.terms
    if any(token.word == "from" for token in verb.rest):
        return [replace(answer, terms=terms | {"distance"})]
    if any(token.key == "elevation" for token in answer.about):
        about = [token for token in answer.about if token.key not in {"summit", "peak"}]
        return [replace(answer, about=about, terms=terms - {"height"})]
    if not terms and verb.key in _SHAPE_OF_VERB:
        answer = replace(answer, terms=frozenset({_SHAPE_OF_VERB[verb.key]}))
    if answer.terms == {"height"} and value.low > _TALLER_THAN_BUILDINGS:
        return [answer, replace(answer, terms=frozenset({"elevation"}))]
    return [answer]


def _counts(answer: Answer, verb: Verb) -> list[Answer]:
    terms = answer.terms
    about = [token for token in answer.about if token.key not in _PEOPLE]
    has_things = any(token in verb.rest and lexicon.is_plural(token.word) for token in about)
    if "capacity" in terms:
        # A library that "holds 900 books" has them.
        terms -= {"capacity"} if has_things and verb.key in {"hold", "house"} else set()
        about = [token for token in about if token.word != "can"]
    if answer.terms & _GROUPS:
        return [replace(answer, about=about, terms=terms)]
    if verb.key == "have" and not terms and len(about) < len(answer.about):
        # A town's people live there, and a firm's work there.
        return [
            replace(answer, about=about, terms=frozenset({t})) for t in ("population", "employee")
        ]
    is_bare = sum(token.is_content for token in verb.rest) == 1
    if verb.key == "be" and is_bare and not terms and all(t.is_name for t in answer.about):
        return [replace(answer, terms=frozenset({"age"}))]
    return [answer]


def _is_one_of_many(figure: Token, tokens: list[Token], verb: Verb) -> bool:
    """As in "supports 5 GHz", "costs from $5" and "has a 9-year-old son"."""
    value, before = figure.value, tokens[tokens.index(figure) - 1].word
    if isinstance(value, Quantity) and value.hedge == "up to":
        return False
    keys = {token.key for token in tokens if not token.is_name}
    is_possession = verb.key == "have" and before in {"a", "an"}
    is_area = isinstance(value, Quantity) and value.dimension == "area"
    return (
        before == "from"
        or (is_possession and (is_area or "old" in keys))
        or not vocabulary.OPEN_ENDED.isdisjoint(keys)
    )


def _figures(clause: Clause, verb: Verb) -> list[Token]:
    """The figures that the clause asserts, which "Apollo 11" and "phase 2" do not."""
    first = clause.subject[0]
    # "Twenty people work at Acme".
    counts = isinstance(first.value, Quantity) and not first.referent and len(clause.subject) > 1
    figures = []
    for before, token in pairwise([verb.token, *verb.rest]):
        value = token.value
        is_labelled = before is not verb.token and (before.is_name or lexicon.is_noun(before.word))
        if before.word == "by" and verb.is_passive:
            continue
        if isinstance(value, Quantity) and (value.unit or value.hedge) and not token.referent:
            figures.append(token)
        elif isinstance(value, Quantity | Code) and is_labelled:
            is_version = before.is_name and verb.key in vocabulary.VERSIONED and not figures
            if is_version or (before.key in vocabulary.LABELS | {"age", "number"} and not figures):
                figures.append(token)
        elif not token.referent and (
            isinstance(value, Quantity | Code) or _is_no_year(token, before, clause)
        ):
            figures.append(token)
    return figures or ([first] if counts else [])


def _is_no_year(token: Token, before: Token, clause: Clause) -> bool:
    """Whether four digits count something after all: "The population is 1850"."""
    counted = vocabulary.MEASURE_SYNONYMS[COUNT].keys() | vocabulary.LABELS | {"number", "limit"}
    return (
        isinstance(token.value, Moment)
        and token.text.isdecimal()
        and (before.word in {"is", "of", ":"} or before.key in counted)
        and any(each.key in counted and not each.is_name for each in clause.tokens)
    )


def _are_conditions(figures: list[Token], tokens: list[Token]) -> bool:
    """Whether each only says when the first figure holds: "at 20 °C", "for 2 nights"."""
    return all(tokens[tokens.index(each) - 1].word in lexicon.PREPOSITIONS for each in figures)


def _describes_noun(figure: Token, verb: Verb) -> bool:
    """As in "is a 330 m tall tower in Paris"."""
    rest = verb.rest
    return (
        verb.key == "be"
        and len(rest) > 3
        and rest[1] is figure
        and rest[0].word in {"a", "an"}
        and rest[2].key in vocabulary.MEASURE_SYNONYMS["length"]
    )


def _as_figure(figure: Token, tokens: list[Token], verb: Verb) -> Quantity | Code:
    value = figure.value
    if isinstance(value, Code):
        return value
    # In "Room 4 seats 20", the label has a number of its own.
    labels = {a.word for a, b in pairwise([*tokens, figure]) if b is figure or not b.value}
    is_version = verb.key in vocabulary.VERSIONED and tokens[tokens.index(figure) - 1].is_name
    if figure.text.replace(".", "").isdecimal() and (is_version or labels & vocabulary.LABELS):
        return Code(figure.text)
    if isinstance(value, Quantity):
        return value
    return Quantity(int(figure.text), int(figure.text), slack=0.5, significant_digits=4)


def _is_total(verb: Verb, others: list[Token]) -> bool:
    """Whether a past figure is the only one of its kind, as a year's earnings are."""
    is_yearly = any(
        isinstance(t.value, Moment) and t.value.years and not t.value.days for t in others
    )
    # The "Lunch" of "Lunch cost €12" is no name, whatever its capital.
    things = [t for t in others if t.start or verb.key != "cost" or not lexicon.is_noun(t.word)]
    is_named = any(token.is_name or token.referent for token in things)
    return is_yearly or (is_named and verb.key in vocabulary.LASTING)
