"""A clause that gives no value still answers a question: whether it is so."""

from dataclasses import replace

from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.extractors.verbatim.proper_names import is_nationality
from claimgraph.judges.rules import vocabulary
from claimgraph.judges.rules.answers import Answer, Truth, actor_of
from claimgraph.judges.rules.clause import Clause
from claimgraph.judges.rules.tokens import Token, word_token
from claimgraph.judges.rules.values import Moment
from claimgraph.judges.rules.verbs import Tense, Verb

# States that come and go, so that two notes on two days may both be right.
_PASSING = word_set("ready done finished late busy sick ill tired blocked here back away home")
_OPENS_CIRCUMSTANCE = word_set("in on at every each during with near throughout using via through")


def truths(clause: Clause, verb: Verb) -> list[Answer | None]:
    """That the clause is so, and that it is so without its last phrase: "freezes (in winter)"."""
    whole = _truth(clause, verb, clause.tokens)
    at = next((at for at, t in enumerate(verb.rest) if t.word in _OPENS_CIRCUMSTANCE), None)
    if verb.negator or at is None or (at == 0 and verb.key in {"be", "have"}):
        return [whole]
    core = clause.tokens[: at - len(verb.rest)]
    # With a name left off, one slot would hold all of a subject's like claims.
    is_named = any(
        t.referent or (t.is_name and t.word not in lexicon.CALENDAR) for t in verb.rest[at:]
    )
    if is_named or any(token.value for token in core):
        return [whole]
    part = _truth(clause, verb, core)
    if part and isinstance(part.value, Truth):
        return [whole, replace(part, value=replace(part.value, is_qualified=True))]
    return [whole]


def _truth(clause: Clause, verb: Verb, tokens: list[Token]) -> Answer | None:
    tokens = [token for token in tokens if token is not verb.negator]
    is_named = any(token.is_name or token.referent for token in tokens)
    is_named |= clause.is_owned and (verb.is_passive or verb.key == "be")
    # "The build failed" and "The build did not fail" may tell of two days.
    is_anecdote = verb.tense is Tense.PAST and not is_named
    is_emphasis = verb.negator and any(t.word in {"only", "just"} for t in clause.predicate[:4])
    if verb.negator and verb.negator.word == "not" and verb.tense is Tense.PAST:
        is_state = verb.key in {"be", "have"} or verb.is_passive
        is_state |= clause.is_of_a_thing and any(t.word in lexicon.ARTICLES for t in verb.rest[:1])
        is_anecdote |= not (is_state or any(t.is_name or t.referent for t in verb.rest))
    if is_anecdote or is_emphasis or any(t.word in _PASSING for t in tokens[-2:]):
        return None
    # The year is set aside, so that "never visited Japan" meets "visited Japan in 1925".
    year = None
    last = tokens[-1]
    if isinstance(last.value, Moment) and last.value.is_year and tokens[-2].word == "in":
        year, tokens = last.value, tokens[:-1]
    is_undirected = clause.subject[0].word == "there" or (verb.key == "be" and not verb.rest[1:])
    actor = () if is_undirected else actor_of(clause, verb)
    is_kind = verb.key == "be" and any(token.word in {"a", "an"} for token in verb.rest[:1])
    origins = [t for t in verb.rest[1:-1][:2] if is_kind and t.is_name and is_nationality(t.word)]
    tokens = [token for token in tokens if token not in origins]
    value = Truth(year, frozenset(token.word for token in origins))
    synonyms = vocabulary.STATE_SYNONYMS
    tokens = [
        word_token(synonyms[t.key]) if t.key in synonyms and not t.is_name else t for t in tokens
    ]
    return Answer(tokens, frozenset(), value, verb.tense, actor)
