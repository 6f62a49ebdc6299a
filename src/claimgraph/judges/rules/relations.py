"""The questions that a clause answers with a name, where only one name can be right."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from importlib.resources import files

from claimgraph.domain.names import search_form
from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.kinds import KINDS, is_person_noun
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.judges.rules import places, vocabulary
from claimgraph.judges.rules.answers import Answer, Name
from claimgraph.judges.rules.clause import Clause
from claimgraph.judges.rules.naming import is_name, is_naming, is_term, name_at
from claimgraph.judges.rules.tokens import Token, is_date
from claimgraph.judges.rules.verbs import Tense, Verb


@dataclass(frozen=True, slots=True)
class Relation:
    name: str
    # Each a verb's key and the preposition that leads to the value.
    verbs: str = ""
    # The nouns of "X's employer is Y".
    nouns: str = ""
    # The list explains these.
    is_place: bool = False
    is_town: bool = False
    is_permanent: bool = False
    is_shared: bool = False


def _read_relations() -> Iterator[Relation]:
    for line in files(__package__).joinpath("relations.txt").read_text("utf-8").splitlines():
        if line.startswith("#"):
            continue
        if "|" not in line:
            yield from (Relation(noun, nouns=noun) for noun in line.split())
            continue
        name, verbs, nouns, traits = map(str.strip, line.split("|"))
        yield Relation(name, verbs, nouns, **{f"is_{trait}": True for trait in traits.split()})


_RELATIONS = tuple(_read_relations())
_BY_VERB = {tuple(cue.split(":")): each for each in _RELATIONS for cue in each.verbs.split()}
_BY_NOUN = {noun: each for each in _RELATIONS for noun in each.nouns.split()}
_SPELT_OTHERWISE = vocabulary.PHRASES | {"hq", "color"}
# "The default branch" and "her favourite colour" are one each, whatever the noun.
_SINGLING = word_set(
    """default favourite primary main lead head chief largest biggest highest tallest
    longest oldest nearest closest"""
)
_SPREAD = word_set(
    """river lake sea desert range mount mountain valley war battle operation crusade campaign road
    railway highway network"""
)
_NOT_STAFF = word_set(
    """student pupil member regular patient customer client guest speaker fellow volunteer trustee
    mentor adviser advisor investor"""
)
_LONGEST_TITLE = 4
# Two firms may each run Postgres, make Cheddar or operate the Boeing 737.
_SAID_OF_MANY = word_set("employ run make manufacture operate maintain host")
_AUTHORITIES = word_set(
    """president minister chancellor mayor governor monarchy parliament senate assembly council
    congress representatives government party observatory"""
)
_WORKS = word_set("novel book play poem story essay memoir biography")


def relation(clause: Clause, verb: Verb) -> Answer | None:
    found = _by_noun(clause, verb) or _by_verb(clause, verb) or _by_description(clause, verb)
    if not found:
        return None
    kind, name, about = found
    if not kind.is_permanent and verb.tense in {Tense.PAST, Tense.FUTURE}:
        return None
    # A place is given with its country, but "by Ann Lee, Bo Dahl" is a list.
    if not kind.is_place and kind.name != "capital" and any(t.word == "," for t in name):
        return None
    if kind.name in {"leader", "discoverer"} and _is_official(name, about):
        return None
    if kind.is_permanent:
        about = [token for token in about if not is_date(token) or token in clause.subject]
    elif since := [token for token in verb.rest if token.word == "since"]:
        about = [token for token in about if token.start < since[0].start]
    about = [token for token in about if token is not verb.negator]
    value = replace(_name(name, kind), may_have_peers=kind.is_shared and verb.key != "be")
    return Answer(about, frozenset({kind.name}), value)


Found = tuple[Relation, list[Token], list[Token]]


def _by_verb(clause: Clause, verb: Verb) -> Found | None:
    """As in "Ida works at Acme" and "Ida wrote Tides"."""
    rest = verb.rest
    others = clause.lead + clause.subject + clause.predicate[: -len(rest) or None]
    others = [token for token in others if token is not verb.token]
    for at, token in enumerate(rest):
        kind = _BY_VERB.get((verb.key, token.word))
        title = _title_at(rest, at + 1)
        if kind and (name := name_at(rest, at + 1 + len(title))):
            # "Is led by chief executive Ida Moss" names the chief executive.
            kind = _BY_NOUN.get(title[-1].key, kind) if title and kind.name == "leader" else kind
            after = rest[rest.index(name[-1]) + 1 :]
            if kind.name == "location" and (at or not _is_fixed(clause, verb)):
                return None
            if kind.name == "origin" and not verb.is_passive:
                return None
            if kind.name == "employer":
                # The post and its place do not matter: "works as a designer at Acme".
                return kind, name, others + _unless_led_by(after, "as", "in")
            return kind, name, others + rest[:at] + _unless_led_by(after, "with")
    kind = _BY_VERB.get((verb.key, "by"))
    is_active = not verb.is_passive and verb.key not in _SAID_OF_MANY
    is_definite = bool(name_at(rest, 0)) or (len(rest) > 2 and rest[0].word == "the")
    if kind and is_active and is_definite and is_name(clause.subject):
        return kind, clause.subject, clause.lead + rest
    return None


def _by_noun(clause: Clause, verb: Verb) -> Found | None:
    """As in "Peru's capital is Lima", "Lima is its capital" and "Acme has its HQ in Oslo"."""
    if verb.key not in {"be", "have", "locate", "base", "situate", "serve"}:
        return None
    subject, rest = clause.subject, [token for token in verb.rest if token is not verb.negator]
    if (role := _role(subject)) and verb.key != "have" and subject[0].word not in {"a", "an"}:
        kind, noun = role
        is_placed = kind.is_place and rest[:1] and rest[0].word in {"in", "at"}
        value = rest[1:] if is_placed else rest
        if is_name(value) or (noun.key in _SINGLING | {"currency"} and is_term(value)):
            return kind, value, clause.lead + _without_role(subject, noun)
    if verb.key == "serve" and rest[:1] and rest[0].word == "as":
        rest = rest[1:]
    if not (role := _role(rest)):
        return None
    kind, noun = role
    if not (rest[0] is noun or any(token.word in {"the", "'s", "its"} for token in rest)):
        return None
    if verb.key in {"be", "serve"} and is_name(subject):
        is_sole = rest[0].word not in lexicon.PREPOSITIONS | {"a", "an", "one"}
        # "Is governor by profession" is the governor of nothing.
        is_sole &= (
            clause.is_owned
            or any(map(is_naming, _without_role(rest, noun)))
            or rest[0].word == "the"
        )
        return (kind, subject, clause.lead + _without_role(rest, noun)) if is_sole else None
    after = rest.index(noun) + 1
    after += any(token.word in {"in", "at"} for token in rest[after : after + 1])
    if verb.key == "have" and is_name(rest[after:]):
        return kind, rest[after:], clause.lead + subject + _without_role(rest[:after], noun)
    return None


def _by_description(clause: Clause, verb: Verb) -> Found | None:
    """As in "Ida is a nurse at Acme", "Tides is a play by Ida" and "Ulm is a city in Germany"."""
    rest = verb.rest
    if verb.key != "be" or verb.negator or not rest or rest[0].word not in {"a", "an"}:
        return None
    at = next((at for at, token in enumerate(rest) if token.word in lexicon.PREPOSITIONS), 0)
    if at == 0 and (town := rest[1:2]) and town[0].word.endswith("-based") and town[0].is_name:
        place = replace(town[0], text=town[0].text.removesuffix("-based"))
        return _BY_VERB["base", "in"], [place], clause.lead + clause.subject
    if not at or not is_name(rest[at + 1 :]):
        return None
    noun, link = rest[at - 1], rest[at].word
    if link == "at" and noun.key not in _NOT_STAFF and noun.word not in KINDS:
        cue = ("work", "at")
    elif link == "of" and noun.word == "native":
        cue = ("birth", "in")
    elif link == "of" and noun.word in {"subsidiary", "division"}:
        cue = ("own", "by")
    elif link == "by" and noun.word in _WORKS:
        cue = ("write", "by")
    elif link == "in" and noun.word in KINDS - {"river", "company", "language", "species"}:
        cue = ("locate", "in")
    else:
        return None
    return _BY_VERB[cue], rest[at + 1 :], clause.lead + clause.subject


def _is_official(name: list[Token], about: list[Token]) -> bool:
    """A country is led by a president, a premier and a parliament at once."""
    led = " ".join(token.word for token in about if token.is_name)
    return places.is_known(led) or any(token.word in _AUTHORITIES for token in name)


def _unless_led_by(tokens: list[Token], *words: str) -> list[Token]:
    return [] if tokens and tokens[0].word in words else tokens


def _is_fixed(clause: Clause, verb: Verb) -> bool:
    """Whether the subject is in one place, as a river is not, nor Ida in "Ida is in Oslo"."""
    words = [token.word for token in clause.subject]
    is_site = words[0] == "the" or not KINDS.isdisjoint(words) or places.is_known(" ".join(words))
    is_plural = clause.predicate[0].word in {"are", "were"}
    return (is_site or verb.key != "be") and not is_plural and _SPREAD.isdisjoint(words)


def _role(tokens: Sequence[Token]) -> tuple[Relation, Token] | None:
    """The noun that the phrase is about, if it names a relation."""
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        if token.is_name and (token.referent or (following and following.is_name)):
            continue
        is_modifier = following is not None and following.word not in lexicon.FUNCTION_WORDS
        if (
            token.key in _SINGLING
            and not token.is_name
            and (is_modifier or token.key not in _BY_NOUN)
        ):
            return Relation(token.key), token
        # A plural names several, but "headquarters" and "chief executive" go by their keys.
        kind = _BY_NOUN.get(token.key if token.word in _SPELT_OTHERWISE else token.word)
        is_head = following is None or following.word in lexicon.PREPOSITIONS or following.is_name
        if kind and is_head:
            return kind, token
    return None


def _without_role(tokens: Sequence[Token], noun: Token) -> list[Token]:
    """The phrase less its noun, and less the "project" of "project lead"."""
    return [t for t in tokens if t is not noun and (t.is_name or t.word not in {"project", "team"})]


def _title_at(tokens: list[Token], at: int) -> list[Token]:
    """The words that describe a person before the name: "the Danish architect"."""
    for end, token in enumerate(tokens[at : at + _LONGEST_TITLE], at):
        if token.word in lexicon.PREPOSITIONS:
            break
        if not token.is_name and (token.key in _BY_NOUN or is_person_noun(token.word)):
            return tokens[at : end + 1]
    return []


def _name(tokens: list[Token], kind: Relation) -> Name:
    words = " ".join(token.text for token in tokens if token.key or token.word == ",")
    parts = (search_form(part).removeprefix("the ").replace(".", "") for part in words.split(" , "))
    referents = {token.referent for token in tokens if token.word != "the"}
    only = referents.pop() if len(referents) == 1 else None
    return Name(
        tuple(parts),
        only.subject_id if only else None,
        kind.is_place,
        is_town=kind.is_town,
        is_firm=kind.name == "employer",
    )
