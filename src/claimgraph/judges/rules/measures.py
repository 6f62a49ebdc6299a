"""Which measure a figure gives: a length or a height, a count of staff or of seats."""

from collections.abc import Sequence
from dataclasses import replace

from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.judges.rules import vocabulary
from claimgraph.judges.rules.answers import Answer, actor_of
from claimgraph.judges.rules.clause import Clause
from claimgraph.judges.rules.tokens import Token
from claimgraph.judges.rules.values import COUNT, Code, Quantity
from claimgraph.judges.rules.verbs import Tense, Verb

_GROUPS = word_set("employee population capacity student member visitor participant death berth")
_PARENTS = word_set("mother father parent")
_PEOPLE = word_set("people person")
_OCCUPANTS = word_set("passenger guest worshipper fan supporter diner")
# Dimensions in which a bare figure means one thing, whatever its verb.
_ONE_TO_A_THING = word_set("area length speed power volume")
# Measures that mean their greatest value unless they say otherwise.
_GREATEST = word_set("depth width height capacity output range")
_SHAPE_OF_VERB = {"stand": "height", "run": "length", "cover": "length"}
_SHAPE_OF_VERB |= dict.fromkeys(("go", "travel", "manage", "do"), "range")
_SITTING = word_set("be sit lie stand locate situate perch top_out")
_LONGER_THAN_GADGETS = 2
_TALLER_THAN_BUILDINGS = 1_000


def readings(answer: Answer, figure: Token, others: list[Token], verb: Verb) -> list[Answer]:
    """The measures that the figure may be."""
    value, about = answer.value, answer.about
    if not isinstance(value, Quantity):
        # "Debian 11" may be a subject of its own, but it is the answer here.
        about = [
            replace(t, referent=None) if t in verb.rest and t.referent is figure.referent else t
            for t in about
        ]
        return [replace(answer, about=about)]
    if value.hedge == "over" and any(token.key in {"must", "require"} for token in others):
        answer = replace(answer, value=replace(value, high=value.low))
    if value.unit == "year" and "age" in answer.terms:
        return [replace(answer, value=value.in_years())]
    dimension = value.dimension
    # A count is in no dimension, so that it meets "has no moons".
    if dimension == COUNT:
        # "Employees: 120" is today's count.
        return _counts(replace(answer, tense=verb.tense or Tense.PRESENT), verb)
    readings = _lengths(answer, value, verb) if dimension == "length" else [answer]
    if dimension == "power" and not answer.terms:
        readings.append(replace(answer, terms=frozenset({"output"})))
    if "revenue" in answer.terms and verb.key == "earn":
        readings.append(replace(answer, terms=frozenset({"salary"})))
    return [replace(each, terms=each.terms | {f"in {dimension}"}) for each in readings]


def questions(
    words: list[Token], clause: Clause, verb: Verb, value: Quantity | Code, *, has_noun: bool
) -> list[Answer]:
    """Sort a figure's words into what has it, which measure it is, and what adds nothing."""
    dimension = value.dimension if isinstance(value, Quantity) else COUNT
    synonyms = vocabulary.MEASURE_SYNONYMS.get(dimension, {})
    is_price = verb.key == "pay" and clause.subject[0].word in vocabulary.PUBLIC
    terms, about = set(), []
    for token in words:
        if is_price and token in (clause.subject[0], verb.token):
            continue
        if token.is_name or (token.referent and not _is_term(token, synonyms)):
            about.append(token)
        elif token.key in synonyms:
            terms.add(synonyms[token.key])
        elif token.is_content and not _is_light(token, clause):
            about.append(token)
    terms.discard("-")
    # A depth is the greatest depth, and a capacity the most that fits.
    if terms & _GREATEST or dimension in {"speed", "volume"}:
        terms.discard("limit")
        about = [token for token in about if token.key != "limit"]
    is_plain = verb.token not in about
    is_compared = any(token.word == "than" for token in words)
    actor = actor_of(clause, verb) if is_compared or not is_plain else ()
    worded = Answer(about, frozenset(terms), value, verb.tense, actor)
    if (
        is_plain
        or isinstance(value, Code)
        or not _is_loose(verb, dimension, has_noun or bool(terms))
    ):
        return [worded]
    rest = [token for token in about if token is not verb.token]
    loose = replace(worded, about=rest, actor=actor if is_compared else (), details=[verb.token])
    # The verb may be another claim's noun: "kept for 9 days", "retention is 9 days".
    return [worded, loose] if dimension == "duration" or lexicon.is_noun(verb.key) else [loose]


def _is_light(token: Token, clause: Clause) -> bool:
    """In a subject, "the handle" and "shipping" are things, and no verbs."""
    is_verb = token not in clause.subject or "VBZ" in token.forms
    is_light_verb = is_verb and token.key in vocabulary.LIGHT_VERBS
    return is_light_verb or token.key in vocabulary.LIGHT_WORDS or token.key == "version"


def _is_term(token: Token, synonyms: dict[str, str]) -> bool:
    """Whether its subject is only plain words that a claim was filed under: "upload size"."""
    mention = token.referent.mention if token.referent else ""
    if " " not in mention:
        return synonyms.get(token.key, "-") != "-"
    return mention.islower() or (mention[1:].islower() and mention.endswith(token.word))


def _is_loose(verb: Verb, dimension: str, is_named: bool) -> bool:
    """Whether the verb only carries the figure, as in "drains 90 km²" and "carries six lanes"."""
    link = verb.rest[0].word if verb.rest else ""
    if verb.key in vocabulary.ACTIVITIES or (link == "in" and not is_named):
        return False
    if dimension == "duration" and (verb.key == "require" or link == "for"):
        return True
    return (is_named or dimension in _ONE_TO_A_THING) and verb.key not in vocabulary.CHANGING


def _lengths(answer: Answer, value: Quantity, verb: Verb) -> list[Answer]:
    terms = answer.terms
    if any(token.word in {"from", "off", "outside"} for token in verb.rest):
        about = [token for token in answer.about if token.word not in {"off", "outside"}]
        return [replace(answer, about=about, terms=terms | {"distance"})]
    whole = [t for t in answer.about if t.is_name or t.key not in {"summit", "peak", "top_out"}]
    if any(token.key == "elevation" for token in answer.about):
        return [replace(answer, about=whole, terms=terms - {"height"})]
    if not terms and verb.key in _SITTING and any(t.word == "at" for t in verb.rest[:1]):
        # "Stands at 300 m" may tell how tall it is, too.
        shapes = ("elevation", "height") if verb.key == "stand" else ("elevation",)
        return [
            replace(answer, about=whole, terms=frozenset({each}), details=()) for each in shapes
        ]
    if not terms and verb.key in _SHAPE_OF_VERB:
        answer = replace(answer, terms=frozenset({_SHAPE_OF_VERB[verb.key]}))
    elif not terms and value.low >= _LONGER_THAN_GADGETS:
        return [answer, replace(answer, terms=frozenset({"length"}))]
    if answer.terms == {"height"} and value.low > _TALLER_THAN_BUILDINGS:
        return [answer, replace(answer, terms=frozenset({"elevation"}))]
    return [answer]


def _counts(answer: Answer, verb: Verb) -> list[Answer]:
    about = [token for token in answer.about if token.key not in _PEOPLE]
    if "capacity" in answer.terms:
        room = replace(answer, about=[token for token in about if token.key not in _OCCUPANTS])
        # A library that "holds 900 books" has them, and a ferry has room for its passengers.
        if verb.key in {"hold", "house", "carry"} and _has_things(about):
            return [replace(answer, about=about, terms=answer.terms - {"capacity"}), room]
        return [room]
    if parents := [token for token in about if token in verb.rest and token.word in _PARENTS]:
        about = [token for token in about if token not in parents]
        return [replace(answer, about=about, terms=answer.terms | {"child"})]
    if answer.terms & _GROUPS:
        return [replace(answer, about=about, terms=_narrowest_group(answer.terms, about, verb))]
    is_strong = any(token.word == "strong" for token in verb.rest)
    is_of_people = is_strong or (verb.key == "have" and len(about) < len(answer.about))
    if is_of_people and not answer.terms:
        # A town's people live there, and a firm's work there.
        return [
            replace(answer, about=about, terms=frozenset({t})) for t in ("population", "employee")
        ]
    if verb.key in {"serve", "feed"} and all(token not in verb.rest for token in about):
        return [replace(answer, about=about, terms=frozenset({"serving"}), details=())]
    is_bare = verb.key == "be" and sum(token.is_content for token in verb.rest) == 1
    if is_bare and not answer.terms and all(token.is_name for token in answer.about):
        return [replace(answer, terms=frozenset({"age"}))]
    return [answer]


def _has_things(about: Sequence[Token]) -> bool:
    return any(lexicon.is_plural(token.word) and not token.is_name for token in about)


def _narrowest_group(terms: frozenset[str], about: list[Token], verb: Verb) -> frozenset[str]:
    """What "seven engineers work on Heron" counts is its engineers, and not its staff."""
    if "student" in terms:
        return terms - {"visitor"}  # Students "attend" their school.
    is_frame = verb.key in {"work", "employ"} or any(t.word in {"of", "home_to"} for t in verb.rest)
    return terms - {"employee", "population"} if is_frame and _has_things(about) else terms
