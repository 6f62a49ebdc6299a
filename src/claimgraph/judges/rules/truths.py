"""A clause that gives no value still answers a question: whether it is so."""

from claimgraph.judges.rules.answers import Answer, Truth, actor_of
from claimgraph.judges.rules.clauses import Clause
from claimgraph.judges.rules.values import Moment
from claimgraph.judges.rules.verbs import Tense, Verb


def truth(clause: Clause, verb: Verb) -> Answer | None:
    tokens = [token for token in clause.tokens if token is not verb.negator]
    is_named = any(token.is_name or token.referent for token in tokens)
    # "The build failed" and "The build did not fail" may tell of two days.
    is_anecdote = verb.tense is Tense.PAST and not is_named
    is_emphasis = verb.negator and any(t.word in {"only", "just"} for t in clause.predicate[:4])
    if is_anecdote or is_emphasis:
        return None
    # The year is set aside, so that "never visited Japan" meets "visited Japan in 1925".
    year = None
    last = tokens[-1]
    if isinstance(last.value, Moment) and last.value.is_year and tokens[-2].word == "in":
        year, tokens = last.value, tokens[:-1]
    actor = () if clause.subject[0].word == "there" else actor_of(clause, verb)
    return Answer(tokens, frozenset(), Truth(year), verb.tense, actor)
