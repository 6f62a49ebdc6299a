"""A triple as a clause, so that it meets prose that says the same."""

import re

from claimgraph.domain.claims import Triple
from claimgraph.domain.judging import Statement
from claimgraph.extractors.verbatim import lexicon
from claimgraph.judges.rules import vocabulary
from claimgraph.judges.rules.answers import Answer, Name
from claimgraph.judges.rules.clause import Clause
from claimgraph.judges.rules.tokens import Token, is_date, tokenise, word_token
from claimgraph.judges.rules.values import Moment, Period, Quantity
from claimgraph.judges.rules.verbs import Tense, find_verb, opens_with_verb, read_verb

# Their predicates are ids, so the claim's wording is read instead.
_CATALOGUE = re.compile(r"(?:wdt|nmo|nuds|numista|github|skos|rdf|geo):\w+")
# A catalogue lists every employer, spouse, author and release, each as a claim of its own.
_ONE_IN_CATALOGUES = frozenset({"birthplace", "deathplace", "capital", "father", "mother"})
_RELEASES_AND_FOLLOWERS = frozenset({"wdt:P577", "wdt:P8687"})
_WORD_BREAK = re.compile(r"_|(?<=[a-z])(?=[A-Z])")
_ONE_OF_SEVERAL = re.compile(r"\b(?:an? \S+|one) of ")
_BARE_NUMBER = re.compile(r"-?[\d,.]+")


def rules_out_others(triple: Triple, wording: list[Token], answer: Answer) -> bool:
    """False for an answer that a catalogue gives as one of a list."""
    if not _CATALOGUE.fullmatch(triple.predicate):
        return True
    is_listed = wording[0].word == "one" or triple.predicate in _RELEASES_AND_FOLLOWERS
    # A date that is not the triple's object only says when one of several values held.
    is_dated = isinstance(answer.value, Moment | Period)
    if is_listed or (is_dated and not any(map(is_date, tokenise(triple.object_text)))):
        return False
    return not isinstance(answer.value, Name) or not _ONE_IN_CATALOGUES.isdisjoint(answer.terms)


def as_clause(statement: Statement, subject: list[Token], wording: list[Token]) -> Clause | None:
    """The triple with whatever its claim's wording adds to narrow it. None if that undoes it."""
    triple = statement.triple
    if not triple or not subject or _CATALOGUE.fullmatch(triple.predicate):
        return None
    value = tokenise(_object_text(triple), statement.referents)
    name = re.split(r"[:/#]", triple.predicate)[-1]
    words = tokenise(_WORD_BREAK.sub(" ", name).lower())
    if not (value and words) or _overstates(wording, value):
        return None
    verb = find_verb(wording)
    is_past = verb and read_verb(wording[verb:]).tense is Tense.PAST
    if not any(token.value for token in value):
        for token in value:
            token.is_name |= token.is_content
    said = {token.key for token in (*subject, *words, *value)}
    qualifiers = [token for token in _qualifiers(wording, verb, value) if token.key not in said]
    if words[0].word == "has" and len(words) > 1:
        words = words[1:]
    if words[-1].word == "of" and words[0].word not in lexicon.AUXILIARIES:
        words = [word_token("was" if is_past else "is"), *words]
    is_noun = (
        words[0].word not in lexicon.COPULAS
        and lexicon.is_noun(words[-1].word)
        and not (words[1:] and words[0].forms & {"VBZ", "VBD"})
    )
    if is_noun or not opens_with_verb(words + value):
        return Clause(subject + words, [word_token("was" if is_past else ":"), *value], qualifiers)
    return Clause(subject, words + value, qualifiers)


def _object_text(triple: Triple) -> str:
    """The object's own words, which show its precision, with what only the fields say."""
    text, number = triple.object_text, triple.object_number
    values = [token for token in tokenise(text) if token.value]
    if triple.object_date and not any(map(is_date, values)):
        return triple.object_date.date().isoformat()
    if number is None or (values and not _BARE_NUMBER.fullmatch(text)):
        return text
    return f"{text if values else format(number, '.15g')} {triple.object_unit or ''}"


def _overstates(wording: list[Token], value: list[Token]) -> bool:
    """Whether the triple leaves out a "not", an "about", or a sign that there are other values."""
    if any(token.word in vocabulary.NEGATORS for token in wording):
        return True
    if any(t.key in vocabulary.OPEN_ENDED or t.word.startswith("co-") for t in wording):
        return True
    if any(token.value for token in value):
        return _is_rough(wording) and not _is_rough(value)
    return bool(_ONE_OF_SEVERAL.search(" ".join(token.word for token in wording)))


def _is_rough(tokens: list[Token]) -> bool:
    return any(isinstance(token.value, Quantity) and token.value.hedge for token in tokens)


def _qualifiers(wording: list[Token], verb: int, value: list[Token]) -> list[Token]:
    """The other names, dates and conditions in the wording, which a triple has no room for."""
    keys = {token.key for token in value if token.is_content}
    kinds = {type(token.value) for token in value}
    found, is_adjunct = [], False
    for at, token in enumerate(wording):
        is_adjunct |= at > verb and token.word in lexicon.PREPOSITIONS | lexicon.SUBORDINATORS
        if (type(token.value) in kinds) if token.value else token.key in keys:
            is_adjunct = False
        elif token.is_content and (token.is_name or token.value or is_adjunct or at < verb):
            found.append(token)
    return found
