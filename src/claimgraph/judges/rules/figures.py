"""The questions that a clause answers with a figure."""

from dataclasses import replace
from itertools import pairwise

from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.judges.rules import vocabulary
from claimgraph.judges.rules.answers import Answer
from claimgraph.judges.rules.clause import Clause
from claimgraph.judges.rules.measures import questions, readings
from claimgraph.judges.rules.tokens import Token, is_date
from claimgraph.judges.rules.values import COUNT, Code, Moment, Quantity
from claimgraph.judges.rules.verbs import Tense, Verb

_BEFORE_COUNT = word_set("only year month week day")
_EPISODIC = vocabulary.CHANGING | vocabulary.ACTIVITIES | word_set("make score pay travel fly sail")
_MOST_IN_A_DAY = 20


def measures(clause: Clause, verb: Verb) -> list[Answer]:
    """A size, a count, a price, a port or a version."""
    figures = _figures(clause, verb)
    if not figures or not _are_conditions(figures[1:], verb.rest):
        return []
    figure, tokens = figures[0], _without_remark(clause.tokens, figures[0])
    if end := _end_of_description(figure, verb):
        tokens = tokens[: tokens.index(figure) + end]
    others = [token for token in tokens if token is not figure and token is not verb.negator]
    value = _as_figure(figure, tokens, verb)
    if _is_one_of_many(figure, tokens, verb):
        return []
    if verb.tense is Tense.PAST and clause.predicate[0].word in {"has", "have"}:
        verb = replace(verb, tense=Tense.PRESENT)  # "Has sold 900 copies" is today's total.
    if verb.tense is Tense.PAST and not _is_total(clause, verb, others, value):
        return []

    trimmings = _trimmings(figure, tokens)
    words = [token for token in others if token not in trimmings]
    return [
        reading
        for each in questions(words, clause, verb, value, has_noun=_has_noun(figure, tokens, verb))
        for reading in readings(
            replace(each, details=[*each.details, *trimmings]), figure, others, verb
        )
    ]


def _has_noun(figure: Token, tokens: list[Token], verb: Verb) -> bool:
    """Whether a noun says what it measures: "six lanes", "250 g of butter", "a rent of $5"."""
    at = tokens.index(figure)
    after = [t for t in tokens[at + 1 : at + 3] if t.word not in {"of", "'", "per", "for", "a"}]
    before = tokens[at - 2 : at - 1] if tokens[at - 1].word == "of" else []
    return any(
        token.is_content and token.word not in lexicon.FUNCTION_WORDS and token is not verb.token
        for token in after[:1] + before
    )


def _trimmings(figure: Token, tokens: list[Token]) -> list[Token]:
    """Words that seldom narrow a figure: "400 m across the valley", "21 arches of stone"."""
    after = tokens[tokens.index(figure) + 1 :]
    value = figure.value
    is_count = isinstance(value, Quantity) and value.dimension == COUNT
    for at, token in enumerate(after):
        is_material = is_count and at == 1 and token.word == "of"
        is_scenery = token.word in {"across", "over", "along", "through"}
        if (is_material or is_scenery) and after[at + 1 :]:
            is_plain = not any(t.is_name or t.referent or t.value for t in after[at:])
            return after[at:] if is_plain else []
    # The "OLED" of "a 6-inch OLED screen".
    is_described = not is_count and len(after) == 2 and after[0].text.isupper()
    return after[:1] if is_described and after[1].text.islower() else []


def _without_remark(tokens: list[Token], figure: Token) -> list[Token]:
    """The tokens less a remark that leaves the figure as it is: "spread over two floors"."""
    after = range(tokens.index(figure) + 1, len(tokens))
    return tokens[: next((at for at in after if tokens[at].word in vocabulary.REMARKS), None)]


def _is_one_of_many(figure: Token, tokens: list[Token], verb: Verb) -> bool:
    """As in "supports 5 GHz", "costs from $5" and "has a 9-year-old son"."""
    value, before = figure.value, tokens[tokens.index(figure) - 1].word
    if isinstance(value, Quantity) and value.hedge == "up to":
        return False
    keys = {token.key for token in tokens if not token.is_name and token.word != "examples"}
    is_possession = verb.key == "have" and before in {"a", "an"}
    is_area = isinstance(value, Quantity) and value.dimension == "area"
    return (
        before == "from"
        or (is_possession and (is_area or "old" in keys))
        or not vocabulary.OPEN_ENDED.isdisjoint(keys)
    )


def _figures(clause: Clause, verb: Verb) -> list[Token]:
    """The figures that the clause asserts, which "Apollo 11" and "phase 2" do not."""
    first = next(
        (t for t in clause.subject if t.is_content and t.key not in _BEFORE_COUNT), verb.token
    )
    # "Twenty people work at Acme".
    counts = isinstance(first.value, Quantity) and not first.referent
    counts &= len(clause.subject) > 1 or clause.is_owned
    figures = []
    for at, (before, token) in enumerate(pairwise([verb.token, *verb.rest]), 1):
        value = token.value
        is_counting = any(
            t.text.islower() and lexicon.is_plural(t.word) for t in verb.rest[at:][:1]
        )
        is_labelled = before is not verb.token and (before.is_name or lexicon.is_noun(before.word))
        if _is_serial(token, before, clause, verb):
            continue
        if before.word == "by" and verb.is_passive and any(map(is_date, clause.tokens)):
            continue
        if isinstance(value, Quantity) and (value.unit or value.hedge) and not token.referent:
            figures.append(token)
        elif isinstance(value, Quantity | Code) and is_labelled and not is_counting:
            is_version = before.is_name and verb.key in vocabulary.VERSIONED and not figures
            if is_version or (
                before.key in vocabulary.LABELS | {"age", "magnitude"} and not figures
            ):
                figures.append(token)
        elif not token.referent and (
            isinstance(value, Quantity | Code) or _is_no_year(token, before, clause)
        ):
            figures.append(token)
    return figures or ([first] if counts else [])


def _is_serial(token: Token, before: Token, clause: Clause, verb: Verb) -> bool:
    """Whether it picks one thing out of many: "has room 4", "sold ticket #17", "holds record 9"."""
    if not token.text.isdecimal():
        return False
    if before is not verb.token:
        is_held = verb.key == "have" and before.key in vocabulary.LABELS - {"version", "port"}
        return is_held or before.word in {"#", "no", "number", "numbered"}
    # "Holds" has passed for a plural noun, and "record" for its verb.
    is_misread = "VB" in before.forms and "VBZ" in clause.subject[-1].forms
    return is_misread and token is verb.rest[-1] and before.key not in vocabulary.LABELS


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


def _end_of_description(figure: Token, verb: Verb) -> int:
    """How many tokens give the size in "is a 330 m tall tower" or "is a 40-room hotel in Oslo"."""
    rest, value = verb.rest, figure.value
    if (
        verb.key != "be"
        or len(rest) < 3
        or rest[1] is not figure
        or rest[0].word not in {"a", "an"}
    ):
        return 0
    if not isinstance(value, Quantity) or rest[2].word in lexicon.FUNCTION_WORDS:
        return 0
    is_shape = rest[2].key in vocabulary.MEASURE_SYNONYMS["length"] or rest[2].key == "old"
    if value.dimension == COUNT or is_shape:
        return 2
    return int(
        value.dimension in {"area", "mass", "duration", "power"}
        or (value.dimension == "length" and not rest[3:])
    )


def _as_figure(figure: Token, tokens: list[Token], verb: Verb) -> Quantity | Code:
    value = figure.value
    if isinstance(value, Code):
        return value
    # In "Room 4 seats 20", the label has a number of its own.
    labels = {
        a.word
        for a, b in pairwise(tokens[: tokens.index(figure) + 1])
        if b is figure or not b.value
    }
    is_version = verb.key in vocabulary.VERSIONED and tokens[tokens.index(figure) - 1].is_name
    if figure.text.replace(".", "").isdecimal() and (is_version or labels & vocabulary.LABELS):
        return Code(figure.text)
    if isinstance(value, Quantity):
        return value
    return Quantity(int(figure.text), int(figure.text), slack=0.5, significant_digits=4)


def _is_total(clause: Clause, verb: Verb, others: list[Token], value: Quantity | Code) -> bool:
    """Whether a past figure is the only one of its kind, as a year's earnings are."""
    is_yearly = any(
        isinstance(t.value, Moment) and t.value.years and not t.value.days for t in others
    )
    # The "Lunch" of "Lunch cost €12" is no name, whatever its capital.
    things = [t for t in others if t.start or verb.key != "cost" or not lexicon.is_noun(t.word)]
    is_named = any(token.is_name or token.referent for token in things)
    is_named |= clause.is_owned and (
        verb.key != "cost" or clause.subject[0].key in {"the", "build", "total"}
    )
    # "Ida wrote three letters" tells of one day, and "Ida wrote 41 novels" of a life.
    is_episode = clause.is_personal and isinstance(value, Quantity) and value.high < _MOST_IN_A_DAY
    is_tally = verb.key in vocabulary.TALLYING and not is_episode
    is_tally |= verb.is_passive and verb.key == "make"
    is_tally |= clause.is_of_a_thing and verb.key not in _EPISODIC
    return is_yearly or (is_named and (is_tally or verb.key in vocabulary.LASTING))
