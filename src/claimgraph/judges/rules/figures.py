"""The questions that a clause answers with a figure."""

from itertools import pairwise

from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.judges.rules import vocabulary
from claimgraph.judges.rules.answers import Answer, actor_of
from claimgraph.judges.rules.clauses import Clause
from claimgraph.judges.rules.tokens import Token
from claimgraph.judges.rules.values import COUNT, Code, Moment, Quantity
from claimgraph.judges.rules.verbs import Tense, Verb

_GROUPS = word_set("employee population capacity student member")
_PEOPLE = word_set("people person")
_SHAPES = word_set("height length width depth thickness diameter elevation")


def measure(clause: Clause, verb: Verb, *, is_stated_as_data: bool) -> Answer | None:
    """A size, a count, a price, a port or a version."""
    figures = _figures(clause, verb)
    if not figures or not _are_conditions(figures[1:], verb.rest):
        return None
    figure, tokens = figures[0], clause.tokens
    if _describes_noun(figure, verb):
        tokens = tokens[: tokens.index(figure) + 2]
    others = [token for token in tokens if token is not figure and token is not verb.negator]
    keys = {token.key for token in others if not token.is_name}
    # In "Room 4 seats 20", the label has a number of its own.
    labels = {a.key for a, b in pairwise([*tokens, figure]) if b is figure or not b.value}
    value = _as_figure(figure, labels)
    is_limit = isinstance(value, Quantity) and value.hedge == "up to"
    if not (is_limit or vocabulary.OPEN_ENDED.isdisjoint(keys)):
        return None
    if verb.tense is Tense.PAST and not (is_stated_as_data or _is_total(verb, others)):
        return None

    dimension = value.dimension if isinstance(value, Quantity) else COUNT
    synonyms = vocabulary.MEASURE_SYNONYMS.get(dimension, {})
    terms: set[str] = set()
    about = []
    for token in others:
        if token.is_name or token.referent:
            about.append(token)
        elif token.key in synonyms:
            terms.add(synonyms[token.key])
        elif token.key not in vocabulary.LIGHT_WORDS:
            about.append(token)
    if terms & _GROUPS:
        about = [token for token in about if token.key not in _PEOPLE]
    if "elevation" in keys:
        terms.discard("height")
    elif dimension == "length" and verb.key == "stand" and not terms & _SHAPES:
        terms.add("height")
    if "age" in terms and isinstance(value, Quantity) and value.unit == "year":
        value, dimension = value.in_years(), COUNT
    elif dimension == COUNT and verb.key == "be" and not terms and _is_only_a_name(about):
        terms.add("age")
    is_action = not (verb.key in synonyms or verb.key in vocabulary.LIGHT_WORDS | {"be", "have"})
    actor = actor_of(clause, verb) if is_action else ()
    # A count is in no dimension, so that it meets "has no moons".
    terms = (terms | {f"in {dimension}"}) - {"-", f"in {COUNT}"}
    return Answer(about, frozenset(terms), value, verb.tense, actor)


def _figures(clause: Clause, verb: Verb) -> list[Token]:
    """The figures that the clause asserts, which "Apollo 11" and "phase 2" do not."""
    first = clause.subject[0]
    # "Twenty people work at Acme".
    counts = isinstance(first.value, Quantity) and not first.referent and len(clause.subject) > 1
    figures = []
    for before, token in pairwise([verb.token, *verb.rest]):
        value = token.value
        is_labelled = before is not verb.token and (before.is_name or lexicon.is_noun(before.word))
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


def _as_figure(token: Token, keys: set[str]) -> Quantity | Code:
    value = token.value
    if isinstance(value, Code):
        return value
    is_bare = token.text.replace(".", "").isdecimal()
    if is_bare and (
        keys & vocabulary.LABELS or ("." in token.text and keys & vocabulary.VERSIONED)
    ):
        return Code(token.text)
    if isinstance(value, Quantity):
        return value
    return Quantity(int(token.text), int(token.text), slack=0.5, significant_digits=4)


def _is_total(verb: Verb, others: list[Token]) -> bool:
    """Whether a past figure is the only one of its kind, as a year's earnings are."""
    is_yearly = any(isinstance(t.value, Moment) and not t.value.day for t in others)
    is_named = any(token.is_name or token.referent for token in others)
    return is_yearly or (is_named and verb.key in vocabulary.LASTING)


def _is_only_a_name(about: list[Token]) -> bool:
    return all(token.is_name or not token.is_content for token in about)
