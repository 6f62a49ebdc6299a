"""The questions that a clause answers with a date."""

from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.judges.rules import vocabulary
from claimgraph.judges.rules.answers import Answer, actor_of
from claimgraph.judges.rules.clause import Clause
from claimgraph.judges.rules.recurrence import happens_once
from claimgraph.judges.rules.schedules import time_of_day, weekday
from claimgraph.judges.rules.tokens import Token, is_date
from claimgraph.judges.rules.values import Clock, Moment, Period
from claimgraph.judges.rules.verbs import Verb

_BOUNDING = word_set("before after until till")
# Someone does these to a thing, and it is the thing that the date belongs to.
_MAKING = word_set(
    """start build invent discover release complete demolish approve unveil sign introduce abolish
    write compose"""
)
_NOMINAL_ENDINGS = (
    ("ion", "e"), ("ion", ""), ("ation", "e"), ("ation", ""), ("ication", "y"), ("ment", ""),
    ("al", "e"), ("al", ""),
)  # fmt: skip
_FIRST_ANYWAY = word_set("release open start introduce appear describe discover")
_SHOWING = word_set("air broadcast screen perform print sell")
_EDITIONS = word_set("edition run stage")
_OPENS_CLAUSE = (lexicon.SUBORDINATORS | lexicon.RELATIVES) - {"since"}


def dates(clause: Clause, verb: Verb) -> list[Answer]:
    answer = _date(clause, verb) or time_of_day(clause, verb) or weekday(clause, verb)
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
    if not (isinstance(when.value, Period) or happens_once(clause, verb, events)):
        return None

    about, terms = _event(_without_circumstances(clause, verb, when), verb, events)
    about = [token for token in about if token not in (when, verb.negator)]
    is_impersonal = verb.key in _MAKING | vocabulary.RECEIVING | {"be"} or terms
    is_mutual = any(token.is_name for token in verb.rest) and clause.subject[0].word != "we"
    actor = actor_of(clause, verb) if is_mutual and not is_impersonal else ()
    middle = _middle_names(clause.subject) if events & {"birth", "death"} else []
    about = [token for token in about if token not in middle]
    return Answer(about, terms, when.value, actor=actor, details=middle)


def _synonyms_here(tokens: list[Token], verb: Verb, events: set[str]) -> dict[str, str]:
    """The synonyms that hold only beside certain other words. A dash marks an empty word."""
    here = dict.fromkeys(vocabulary.WEEKDAYS, "-")
    if verb.key in vocabulary.RECEIVING | {"make", "go", "see"}:
        here[verb.key] = "-"
    if not _FIRST_ANYWAY.isdisjoint({verb.key, *events}):
        here["first"] = "-"
    if "first" in events and any(token.key in vocabulary.OCCASIONS | _EDITIONS for token in tokens):
        here |= {"first": "start"} | dict.fromkeys(_EDITIONS, "-")
    if "first" in events and verb.key in _SHOWING:
        here |= {"first": "-", verb.key: "release"}
    is_work = any(token.key in {"build", "building", "work"} for token in tokens)
    if verb.token.word.startswith("finish") and verb.tense and not (verb.is_passive or is_work):
        here["complete"] = "build" if any(token.is_name for token in verb.rest) else "end"
    if "start" in events and not verb.is_passive:
        here |= {"start": "join"} if _is_job(verb) else {"building": "build", "work": "build"}
    return here


def _event(tokens: list[Token], verb: Verb, events: set[str]) -> tuple[list[Token], frozenset[str]]:
    """The words that say whose event it is, and the terms for those that have synonyms."""
    synonyms = vocabulary.DATE_SYNONYMS | _synonyms_here(tokens, verb, events)
    about, terms = [], set()
    for token in tokens:
        term = synonyms.get(token.key, token.key)
        if term != token.key and (not token.is_name or token.word in lexicon.CALENDAR):
            terms.add(term)
        elif not (token.is_name or token.referent) and (deed := _verb_of(token.key)):
            terms.add(synonyms.get(deed, deed))
        elif not isinstance(token.value, Clock):
            about.append(token)
    return about, frozenset(terms - {"-"})


@lru_cache(maxsize=50_000)
def _verb_of(noun: str) -> str | None:
    """The verb "consecrate" for "consecration"."""
    stems = (noun.removesuffix(end) + verb for end, verb in _NOMINAL_ENDINGS if noun.endswith(end))
    stem = next((stem for stem in stems if "VB" in lexicon.verb_forms(stem)), None)
    return stem and vocabulary.SYNONYMS.get(stem, stem)


def _is_job(verb: Verb) -> bool:
    words = [token for token in verb.rest if token.key != "work"][:2]
    return len(words) == 2 and words[0].word in {"at", "with", "for"} and words[1].is_name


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


def _without_circumstances(clause: Clause, verb: Verb, when: Token) -> list[Token]:
    """The tokens that say which event it is, less those that say how, where and by whom."""
    after = verb.rest[verb.rest.index(when) + 1 :] if when in verb.rest else []
    # What follows the date is a remark, unless it may pick one event of several: "in Japan".
    is_placed = any(token.is_name for token in after) and after[0].word in {"in", "on", "at", "to"}
    if after and after[0].word != "for" and not after[0].is_name and not is_placed:
        clause = replace(clause, predicate=clause.predicate[: -len(after)])
        verb = replace(verb, rest=verb.rest[: -len(after)])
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
            is_job = token.word in {"at", "as", "with", "to", "on", "for"} and verb.key == "start"
            is_job &= not verb.is_passive
            is_aside = is_named and not is_job and (token.word in ends or is_aside)
        if not is_aside:
            kept.append(token)
    group = clause.predicate[: len(clause.predicate) - len(verb.rest)]
    thing = [token for token in verb.rest[:2] if token.word != "the"][:1]
    is_made = verb.key in _MAKING and not verb.is_passive and any(t.is_name for t in thing)
    return clause.lead + ([] if is_made else clause.subject) + group + kept
