"""The questions that a clause answers with a time of day or a day of the week."""

from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.judges.rules import vocabulary
from claimgraph.judges.rules.answers import Answer
from claimgraph.judges.rules.clause import Clause
from claimgraph.judges.rules.values import Clock, Weekday
from claimgraph.judges.rules.verbs import Tense, Verb

_TIMETABLED = word_set("bus train tram ferry boat")


def time_of_day(clause: Clause, verb: Verb) -> Answer | None:
    times = [token for token in verb.rest if isinstance(token.value, Clock)]
    subject = {token.key for token in clause.subject if token.is_content}
    if (
        len(times) != 1
        or verb.tense is Tense.PAST
        or subject <= vocabulary.RECURRING
        or (subject & _TIMETABLED and subject.isdisjoint({"first", "last"}))
    ):
        return None
    assert times[0].value
    empty = vocabulary.OCCASIONS | {"start", "time", "run", "day", "leave", "depart"}
    about = [t for t in clause.tokens if t not in (times[0], verb.negator) and t.key not in empty]
    ends = [token for token in about if token.key in {"end", "complete", "close"}]
    terms = frozenset({"clock", "end"} if ends else {"clock"})
    return Answer([token for token in about if token not in ends], terms, times[0].value)


def weekday(clause: Clause, verb: Verb) -> Answer | None:
    """As in "The sync is on Mondays" and "The club meets every Monday"."""
    said = [token for token in verb.rest if token.is_content]
    if len(said) != 1 or verb.key not in vocabulary.OCCASIONS | {"be", "meet"}:
        return None
    day = said[0].word.removesuffix("s")
    if day not in vocabulary.WEEKDAYS or not (day != said[0].word or verb.rest[0].word == "every"):
        return None
    return Answer(clause.lead + clause.subject, frozenset({"weekday"}), Weekday(day), verb.tense)
