"""The questions that a clause answers with a date or a time of day."""

from dataclasses import replace
from itertools import pairwise

from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.judges.rules import vocabulary
from claimgraph.judges.rules.answers import Answer, actor_of
from claimgraph.judges.rules.clause import Clause
from claimgraph.judges.rules.tokens import Token, is_date
from claimgraph.judges.rules.values import Clock, Moment, Period, Weekday
from claimgraph.judges.rules.verbs import Tense, Verb

_BOUNDING = word_set("before after until till")
# What a date can be the date of without saying more: "the launch date", "opened to the public".
_EMPTY_BESIDE_DATE = word_set(
    "date year day time back set plan traffic public visitor originally get must operation"
)
# Someone does these to a thing, and it is the thing that the date belongs to.
_MAKING = word_set("start build invent discover release complete demolish")
_OCCASIONS = word_set("happen hold fight")
# Too many things are called this for two notes to mean the same one.
_RECURRING = word_set("meeting call appointment session class lesson game match flight trip war")
_OPENS_CLAUSE = (lexicon.SUBORDINATORS | lexicon.RELATIVES) - {"since"}
_WEEKDAYS = word_set("monday tuesday wednesday thursday friday saturday sunday")
_TIMETABLED = word_set("bus train tram ferry boat")


def dates(clause: Clause, verb: Verb) -> list[Answer]:
    answer = _date(clause, verb) or _time_of_day(clause, verb) or _weekday(clause, verb)
    if answer and verb.token.word in {"date_from", "date_back"}:
        # A firm dates from its founding, and a tower from its building.
        about = [token for token in answer.about if token is not verb.token]
        return [answer, replace(answer, about=about, terms=frozenset({"build"}))]
    return [answer] if answer else []


def _date(clause: Clause, verb: Verb) -> Answer | None:
    """When something happened or is due, if it can happen only once."""
    tokens = clause.tokens
    given = [
        token
        for before, token in pairwise([verb.token, *clause.lead, verb.token, *verb.rest])
        if is_date(token) and not token.referent and not _dates_a_noun(token, before, tokens)
    ]
    opening = clause.subject[:2]
    if len(opening) == 2 and opening[0].word in {"in", "on"} and is_date(opening[1]):
        given.append(opening[1])
    if len(given) != 1 or _dates_another_event(given[0], verb):
        return None
    when = given[0]
    before = tokens[tokens.index(when) - 1]
    events = {t.key for t in clause.subject + clause.predicate if not t.is_name}
    events &= vocabulary.SINGLE_EVENTS
    is_deadline = before.word == "by" and "due" in events
    if before.word in _BOUNDING or (before.word == "by" and not is_deadline):
        return None
    assert isinstance(when.value, Moment | Period)
    if not (isinstance(when.value, Period) or _happens_once(clause, verb, events)):
        return None

    about = _without_circumstances(clause, verb)
    empty = _EMPTY_BESIDE_DATE | _OCCASIONS | _WEEKDAYS
    if events & {"release", "open", "start"}:
        empty |= {"first"}
    if "complete" in events:
        empty |= {"construction"}
    about = [
        token
        for token in about
        if token not in (when, verb.negator)
        and not isinstance(token.value, Clock)
        and (token.key not in empty or (token.is_name and token.word not in lexicon.CALENDAR))
    ]
    actor = () if verb.key in _MAKING or verb.key == "be" else actor_of(clause, verb)
    middle = _middle_names(clause.subject) if events & {"birth", "death"} else []
    about = [token for token in about if token not in middle]
    return Answer(about, frozenset(), when.value, actor=actor, details=middle)


def _middle_names(subject: list[Token]) -> list[Token]:
    is_personal = all(token.is_name and token.text.istitle() for token in subject)
    return subject[1:-1] if is_personal else []


def _dates_another_event(when: Token, verb: Verb) -> bool:
    """As in "was built after the fire of 1911" and "was built on a site cleared in 1900"."""
    between = verb.rest[: verb.rest.index(when)] if when in verb.rest else []
    is_owned = verb.key not in {"be", "have"} and any(t.word == "of" for t in between[-1:])
    return is_owned or any(
        token.word in _OPENS_CLAUSE or ("VBN" in token.forms and "VB" not in token.forms)
        for token in between
        if token.key != verb.key
    )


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
        return all(token.key in _WEEKDAYS | {"birth", "expire"} for token in said) and bool(subject)
    if verb.key in {"hold", "fight"} and not verb.is_passive:
        return False
    if verb.key in {"open", "close"} and verb.tense is Tense.PRESENT and verb.is_passive:
        return False
    # "Opened a shop" and "released updates" can be said of any year.
    has_any_object = any(
        token.word in {"a", "an"}
        or (not token.is_name and lexicon.is_plural(token.word) and token.key != "operation")
        for token in verb.rest[:1]
    )
    is_ranked = any(token.word in {"first", "last"} for token in clause.predicate[:4])
    is_planned = verb.key in {"plan", "set"} and verb.is_passive
    return is_ranked or is_planned or (verb.key in events and not has_any_object)


def _without_circumstances(clause: Clause, verb: Verb) -> list[Token]:
    """The tokens that say which event it is, less those that say where and by whom."""
    is_unique = verb.key in vocabulary.UNIQUE_EVENTS or (verb.key == "sign" and verb.is_passive)
    if not is_unique and verb.key not in _MAKING | {"open"}:
        return clause.tokens
    ends = (
        lexicon.PREPOSITIONS - (set() if verb.key == "death" else {"of"}) if is_unique else {"by"}
    )
    is_named = any(t.is_name or t.referent or t.text.istitle() for t in clause.subject[-1:])
    kept, is_aside = [], False
    for token in verb.rest:
        if token.word in lexicon.PREPOSITIONS and not token.referent:
            # "Started at Acme" and "started as a clerk" are other events than "started".
            is_job = token.word in {"at", "as", "with", "to", "on"} and verb.key == "start"
            is_job &= not verb.is_passive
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
    if (
        len(times) != 1
        or verb.tense is Tense.PAST
        or subject <= _RECURRING
        or subject & _TIMETABLED
    ):
        return None
    assert times[0].value
    empty = _OCCASIONS | {"start", "time", "run", "day"}
    about = [t for t in clause.tokens if t not in (times[0], verb.negator) and t.key not in empty]
    return Answer(about, frozenset({"clock"}), times[0].value)


def _weekday(clause: Clause, verb: Verb) -> Answer | None:
    """As in "The sync is on Mondays" and "The club meets every Monday"."""
    said = [token for token in verb.rest if token.is_content]
    if len(said) != 1 or verb.key not in _OCCASIONS | {"be", "meet"}:
        return None
    day = said[0].word.removesuffix("s")
    if day not in _WEEKDAYS or not (day != said[0].word or verb.rest[0].word == "every"):
        return None
    return Answer(clause.lead + clause.subject, frozenset({"weekday"}), Weekday(day), verb.tense)
