"""The questions that a clause answers with a date or a time of day."""

from itertools import pairwise

from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.judges.rules import vocabulary
from claimgraph.judges.rules.answers import Answer, actor_of
from claimgraph.judges.rules.clauses import Clause
from claimgraph.judges.rules.tokens import Token, is_date
from claimgraph.judges.rules.values import Clock, Moment, Period
from claimgraph.judges.rules.verbs import Tense, Verb

_BOUNDING = word_set("before after until till")
# What a date can be the date of without saying more: "the launch date", "opened to the public".
_EMPTY_BESIDE_DATE = word_set("date year day time back set plan traffic public originally get")
# Someone does these to a thing, and it is the thing that the date belongs to.
_MAKING = word_set("start build invent discover release complete demolish")
_OCCASIONS = word_set("happen hold fight")
# Too many things are called this for two notes to mean the same one.
_RECURRING = word_set("meeting call appointment session class lesson game match flight train")


def date(clause: Clause, verb: Verb) -> Answer | None:
    """When something happened or is due, if it can happen only once."""
    tokens = clause.tokens
    dates = [
        token
        for before, token in pairwise([verb.token, *clause.lead, verb.token, *verb.rest])
        if is_date(token) and not token.referent and not _dates_a_noun(token, before, tokens)
    ]
    opening = clause.subject[:2]
    if len(opening) == 2 and opening[0].word in {"in", "on"} and is_date(opening[1]):
        dates.append(opening[1])
    if not dates:
        return _time_of_day(clause, verb)
    when = dates[0]
    before = tokens[tokens.index(when) - 1]
    events = {t.key for t in clause.subject + clause.predicate if not t.is_name}
    events &= vocabulary.SINGLE_EVENTS
    is_deadline = before.word == "by" and "due" in events
    if len(dates) > 1 or before.word in _BOUNDING or (before.word == "by" and not is_deadline):
        return None
    assert isinstance(when.value, Moment | Period)
    if not (isinstance(when.value, Period) or _happens_once(clause, verb, events)):
        return None

    about = _without_circumstances(clause, verb)
    empty = _EMPTY_BESIDE_DATE | _OCCASIONS
    if events & {"release", "open", "start"}:
        empty |= {"first"}
    about = [
        token
        for token in about
        if token not in (when, verb.negator)
        and not isinstance(token.value, Clock)
        and (token.is_name or token.key not in empty)
    ]
    actor = () if verb.key in _MAKING or verb.key == "be" else actor_of(clause, verb)
    return Answer(about, frozenset(), when.value, actor=actor)


def _dates_a_noun(token: Token, before: Token, tokens: list[Token]) -> bool:
    """As the year does in "the 1998 World Cup" and "a 1964 film"."""
    is_span = isinstance(token.value, Moment) and not token.text.isdecimal()
    is_last = token is tokens[-1]
    return not is_last and not is_span and (before.word in lexicon.DETERMINERS or before.is_name)


def _happens_once(clause: Clause, verb: Verb, events: set[str]) -> bool:
    subject = [token for token in clause.subject if token.is_content]
    if len(subject) == 1 and subject[0].key in _RECURRING:
        return False
    if verb.key == "be":
        # "The launch is on 3 March", but not "Ida is in Rome on 3 March".
        said = [t for t in verb.rest if t.is_content and not t.value and t.key != "due"]
        return all(token.key == "birth" for token in said) and bool(subject)
    if verb.key in {"open", "close"} and verb.tense is Tense.PRESENT and verb.is_passive:
        return False
    has_any_object = bool(verb.rest) and verb.rest[0].word in {"a", "an"}
    is_ranked = any(token.word in {"first", "last"} for token in clause.predicate[:4])
    is_planned = verb.key in {"plan", "set"} and verb.is_passive
    return is_ranked or is_planned or (verb.key in events and not has_any_object)


def _without_circumstances(clause: Clause, verb: Verb) -> list[Token]:
    """The tokens that say which event it is, less those that say where and by whom."""
    if verb.key not in vocabulary.UNIQUE_EVENTS | _MAKING | {"open"}:
        return clause.tokens
    ends = lexicon.PREPOSITIONS - {"of"} if verb.key in vocabulary.UNIQUE_EVENTS else {"by"}
    is_named = any(t.is_name or t.referent or t.text.istitle() for t in clause.subject[-1:])
    kept, is_aside = [], False
    for token in verb.rest:
        if token.word in lexicon.PREPOSITIONS and not token.referent:
            # "Started at Acme" and "started as a clerk" are other events than "started".
            is_job = token.word in {"at", "as", "with", "to", "on"} and verb.key == "start"
            is_aside = is_named and not is_job and (token.word in ends or is_aside)
        if not is_aside:
            kept.append(token)
    group = clause.predicate[: len(clause.predicate) - len(verb.rest)]
    thing = [token for token in verb.rest[:2] if token.word != "the"][:1]
    is_made = verb.key in _MAKING and not verb.is_passive and any(t.is_name for t in thing)
    return clause.lead + ([] if is_made else clause.subject) + group + kept


def _time_of_day(clause: Clause, verb: Verb) -> Answer | None:
    times = [token for token in verb.rest if isinstance(token.value, Clock)]
    subject = {token.key for token in clause.subject if token.is_content}
    if len(times) != 1 or verb.tense is Tense.PAST or subject <= _RECURRING:
        return None
    assert times[0].value
    empty = _OCCASIONS | {"start", "time", "run", "day"}
    about = [t for t in clause.tokens if t not in (times[0], verb.negator) and t.key not in empty]
    return Answer(about, frozenset({"clock"}), times[0].value)
