"""What a clause says, as a question and its answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz.fuzz import ratio

from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.judges.rules import places
from claimgraph.judges.rules.clause import Clause
from claimgraph.judges.rules.tokens import Token
from claimgraph.judges.rules.values import Moment, Value
from claimgraph.judges.rules.verbs import Tense, Verb

# Sharing one of these does not make two names alike.
_COMMON_IN_NAMES = word_set(
    """the of and de van von inc ltd corp corporation company co group systems labs technologies
    software university college institute bank hospital school city new san saint st studios dr mr
    mrs ms prof professor sir dame lord lady captain general rev trust holdings team department
    family museum gallery partners press books shipyards laboratories industries foundation"""
)
_SAME_SPELLING = 80


@dataclass(frozen=True, slots=True)
class Name:
    """A person, body or place. `parts` are what commas divide: "Ulm, Germany"."""

    parts: tuple[str, ...]
    subject_id: str | None = None
    is_place: bool = False
    # Whether it is a birthplace, a home or a seat, which people give by its town.
    is_town: bool = False
    is_firm: bool = False
    # "Founded by Ann" leaves room for Bo, as "the founder is Ann" does not.
    may_have_peers: bool = False

    def agrees(self, other: "Name") -> bool | None:
        """None where they may be two names of one thing, or one place within the other."""
        if self.parts == other.parts or (self.subject_id and self.subject_id == other.subject_id):
            return True
        if self.may_have_peers and other.may_have_peers:
            return None
        mine, theirs = " ".join(self.parts), " ".join(other.parts)
        shared = set(mine.split()).intersection(theirs.split()) - _COMMON_IN_NAMES
        # A shared surname may be one person. Acme Robotics and Globex Robotics are two firms.
        if self.is_firm and " " in mine and " " in theirs:
            shared &= {mine.split()[0], theirs.split()[0]}
        is_respelt = ratio(mine, theirs) >= _SAME_SPELLING or places.are_one(mine, theirs)
        if self.is_place:
            are_towns = self.is_town and other.is_town and not (shared or is_respelt)
            return False if places.are_apart(self.parts, other.parts, are_towns=are_towns) else None
        is_short_form = _abbreviates(mine, theirs) or _abbreviates(theirs, mine)
        return None if shared or is_short_form or is_respelt else False


@dataclass(frozen=True, slots=True)
class Truth:
    """The answer of a clause that gives no value: that it is so, perhaps in a certain year."""

    year: Moment | None = None
    # To be an Irish poet is to be a poet, though to be a dwarf planet is not to be a planet.
    nationalities: frozenset[str] = frozenset()
    # It is so at some time or place, which "never" and "no" rule out, and "not" does not.
    is_qualified: bool = False


@dataclass(frozen=True, slots=True)
class Answer:
    # The question: the tokens that name what is asked about, and terms for what is asked of it.
    about: Sequence[Token]
    terms: frozenset[str]
    value: Value | Name | Truth
    # None if the answer holds whenever it is given, as a date of birth does.
    tense: Tense | None = None
    # Who does it, where that matters: "Ann owes Bo" has the same words as "Bo owes Ann".
    actor: Sequence[Token] = ()
    # What one claim may give and another leave out, such as a middle name or a figure's verb.
    details: Sequence[Token] = ()


def actor_of(clause: Clause, verb: Verb) -> Sequence[Token]:
    if not verb.is_passive:
        return clause.subject
    agent = next((at for at, token in enumerate(verb.rest) if token.word == "by"), None)
    return () if agent is None else verb.rest[agent + 1 :]


def _abbreviates(short: str, full: str) -> bool:
    words = [word for word in full.split() if word not in {"of", "the", "and"}]
    return full.startswith(short) or short == "".join(word[0] for word in words)
