"""Putting a clause in the plainest words that say the same, so that it meets its rivals."""

from dataclasses import replace

from claimgraph.extractors.verbatim import lexicon
from claimgraph.judges.rules import vocabulary
from claimgraph.judges.rules.clause import Clause
from claimgraph.judges.rules.tokens import Token, is_date, word_token
from claimgraph.judges.rules.values import MONEY, Quantity
from claimgraph.judges.rules.verbs import read_verb

_COPULAS = {"got": "was"} | dict.fromkeys(("remains", "remain", "comes", "stays"), "is")


def reworded(clause: Clause) -> list[Clause]:
    """The clause, and any other that it implies."""
    clause = _with_copula(_with_denied_verb(clause))
    return [_without_opposites(clause), *_beginning(clause), *_freedom(clause)]


def _with_copula(clause: Clause) -> Clause:
    """The clause with "was married" for "got married", and "is rare" for "is considered rare"."""
    verb, *rest = clause.predicate
    rest = [token for token in rest if token.word not in {"considered", "deemed"}]
    is_state = any("VBN" in t.forms or lexicon.is_adjective(t.word) for t in rest[:1])
    is_complete = all(token.word in lexicon.PREPOSITIONS for token in rest[1:2])
    if verb.word in _COPULAS and is_state and is_complete:
        verb = word_token(_COPULAS[verb.word])
    return replace(clause, predicate=[verb, *rest])


def _with_denied_verb(clause: Clause) -> Clause:
    """The clause with "permit is never required" for "no permit is required"."""
    if clause.subject[0].word != "no" or not clause.subject[1:]:
        return clause
    verb, *rest = clause.predicate
    never = word_token("never")
    is_auxiliary = verb.word in lexicon.AUXILIARIES
    predicate = [verb, never, *rest] if is_auxiliary else [never, verb, *rest]
    return replace(clause, subject=clause.subject[1:], predicate=predicate)


def _beginning(clause: Clause) -> list[Clause]:
    """One who "has worked at Acme since 2019" joined it then."""
    predicate = clause.predicate
    if len(predicate) < 3 or predicate[-2].word != "since" or not is_date(predicate[-1]):
        return []
    verb = read_verb(predicate)
    rest = verb.rest[:-2]
    state = rest.pop(0).key if verb.key == "be" and rest else verb.key
    if verb.is_passive and not verb.negator and state not in vocabulary.BEGINNINGS:
        first = [word_token("was"), word_token("first"), verb.token]
        return [replace(clause, predicate=[*first, *rest, word_token("in"), predicate[-1]])]
    if verb.negator or not (event := vocabulary.BEGINNINGS.get(state)):
        return []
    return [replace(clause, predicate=[word_token(event), *rest, word_token("in"), predicate[-1]])]


def _freedom(clause: Clause) -> list[Clause]:
    """What "is free" costs nothing, and what "is egg-free" has no egg."""
    words = [token.word for token in clause.predicate]
    if words[0] not in {"is", "are", ":"} or len(words) < 2:
        return []
    if words[1:] in (["free"], ["free", "of", "charge"]):
        nothing = Token("0", 0, 0, "0", "0", value=Quantity(0, 0, MONEY))
        return [replace(clause, predicate=[word_token("is"), nothing])]
    if len(words) == 2 and words[1].endswith("-free") and words[1][0].isalpha():
        denial = ("has", "no", words[1].removesuffix("-free"))
        return [replace(clause, predicate=list(map(word_token, denial)))]
    return []


def _without_opposites(clause: Clause) -> Clause:
    """The clause with "is not open" for "is closed", and "is open" for "is not closed"."""
    predicate = clause.predicate
    # "Closed in 1940" and "closes at five" tell of an event, and not of a state.
    if any(token.value for token in predicate):
        return clause
    if predicate[0].word not in {"is", "are", ":"}:
        word = vocabulary.OPPOSITES.get(predicate[0].word)
        denial = [word_token(each) for each in ("does", "not", word) if word and each]
        is_present = predicate[0].forms & {"VB", "VBZ"} and not predicate[0].forms & {"VBD"}
        return replace(clause, predicate=denial + predicate[1:]) if word and is_present else clause
    denied = [token for token in predicate[1:2] if token.word == "not"]
    rest = predicate[1 + len(denied) :]
    at = next((at for at, t in enumerate(rest) if not lexicon.is_adverb(t.word)), None)
    if at is None or not (word := _opposite(rest[at])):
        return clause
    opening = [predicate[0]] if denied else [predicate[0], word_token("not")]
    return replace(clause, predicate=[*opening, word_token(word), *rest[at + 1 :]])


def _opposite(token: Token) -> str | None:
    if token.is_name and token.referent:
        return None
    prefix = next((each for each in ("un", "non-") if token.word.startswith(each)), "")
    stem = token.word.removeprefix(prefix)
    is_state = lexicon.is_adjective(stem) or "VBN" in lexicon.verb_forms(stem)
    return vocabulary.OPPOSITES.get(token.word) or (stem if prefix and is_state else None)
