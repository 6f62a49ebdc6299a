"""The questions that a clause answers with a name, where only one name can be right."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from claimgraph.domain.names import search_form
from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.kinds import KINDS
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.extractors.verbatim.proper_names import is_nationality
from claimgraph.judges.rules import places, vocabulary
from claimgraph.judges.rules.answers import Answer, Name
from claimgraph.judges.rules.clause import Clause
from claimgraph.judges.rules.tokens import Token, is_date
from claimgraph.judges.rules.verbs import Tense, Verb


@dataclass(frozen=True, slots=True)
class Relation:
    name: str
    # Each a verb's key and the preposition that leads to the value.
    verbs: str = ""
    # The nouns of "X's employer is Y".
    nouns: str = ""
    is_place: bool = False
    # Whether it holds for good. Of one that can change, only the present tense is compared.
    is_permanent: bool = False


_OFFICES = """ceo cto cfo president mayor governor chancellor principal captain coach landlord
    capital currency symbol successor timezone colour status manufacturer issuer publisher"""
_RELATIONS = (
    Relation("birthplace", "birth:in birth:at", "birthplace", is_place=True, is_permanent=True),
    Relation("deathplace", "death:in", is_place=True, is_permanent=True),
    Relation("origin", "start:in", is_place=True, is_permanent=True),
    Relation("grave", "bury:in", is_place=True, is_permanent=True),
    Relation(
        "seat", "headquarters:in base:in live:in reside:in", "headquarters residence", is_place=True
    ),
    Relation("location", "locate:in situate:in lie:in stand:in be:in", "location", is_place=True),
    Relation("country", nouns="country", is_place=True),
    Relation("venue", "happen:in hold:in", "venue", is_place=True),
    Relation("employer", "work:at work:for employ:by employ:at", "employer"),
    Relation("spouse", "marry:to", "spouse wife husband"),
    Relation("owner", "own:by belong:to", "owner"),
    Relation("leader", "lead:by head:by run:by", "lead leader head"),
    Relation("manager", "manage:by report:to", "manager boss"),
    Relation("chair", "chair:by", "chair chairman chairwoman"),
    Relation("author", "write:by author:by", "author writer", is_permanent=True),
    Relation("director", "direct:by", "director", is_permanent=True),
    Relation("designer", "design:by", "designer architect", is_permanent=True),
    Relation("composer", "compose:by", "composer", is_permanent=True),
    Relation("painter", "paint:by", "painter", is_permanent=True),
    Relation("inventor", "invent:by", "inventor", is_permanent=True),
    Relation("discoverer", "discover:by", "discoverer", is_permanent=True),
    Relation("father", nouns="father", is_permanent=True),
    Relation("mother", nouns="mother", is_permanent=True),
    *(Relation(office, nouns=office) for office in _OFFICES.split()),
)
_BY_VERB = {tuple(cue.split(":")): each for each in _RELATIONS for cue in each.verbs.split()}
_BY_NOUN = {noun: each for each in _RELATIONS for noun in each.nouns.split()}
_SPELT_OTHERWISE = vocabulary.PHRASES | {"hq", "color"}
# "The default branch" and "her favourite colour" are one each, whatever the noun.
_SINGLING = word_set("default favourite primary main")
_IN_NAMES = word_set(", of de van von der la le du del da & the")
_SPREAD = word_set("river lake sea desert range mount mountain valley war campaign road railway")
_NOT_STAFF = word_set(
    """student pupil member regular patient customer client guest speaker fellow volunteer trustee
    mentor adviser advisor investor"""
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
    if kind.is_permanent:
        about = [token for token in about if not is_date(token) or token in clause.subject]
    elif since := [token for token in verb.rest if token.word == "since"]:
        about = [token for token in about if token.start < since[0].start]
    about = [token for token in about if token is not verb.negator]
    return Answer(about, frozenset({kind.name}), _name(name, kind))


Found = tuple[Relation, list[Token], list[Token]]


def _by_verb(clause: Clause, verb: Verb) -> Found | None:
    """As in "Ida works at Acme" and "Ida wrote Tides"."""
    rest = verb.rest
    others = clause.lead + clause.subject + clause.predicate[: -len(rest) or None]
    others = [token for token in others if token is not verb.token]
    for at, token in enumerate(rest):
        kind = _BY_VERB.get((verb.key, token.word))
        if kind and (name := _name_at(rest, at + 1)):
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
    is_active = not verb.is_passive and verb.key not in {"employ", "run"}
    is_definite = bool(_name_at(rest, 0)) or (len(rest) > 2 and rest[0].word == "the")
    if kind and is_active and is_definite and _is_name(clause.subject):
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
        if _is_name(value) or (noun.key in _SINGLING | {"currency"} and _is_term(value)):
            return kind, value, clause.lead + _without_role(subject, noun)
    if verb.key == "serve" and rest[:1] and rest[0].word == "as":
        rest = rest[1:]
    if not (role := _role(rest)):
        return None
    kind, noun = role
    if not (rest[0] is noun or any(token.word in {"the", "'s", "its"} for token in rest)):
        return None
    if verb.key in {"be", "serve"} and _is_name(subject):
        is_sole = rest[0].word not in lexicon.PREPOSITIONS | {"a", "an", "one"}
        return (kind, subject, clause.lead + _without_role(rest, noun)) if is_sole else None
    after = rest.index(noun) + 1
    after += any(token.word in {"in", "at"} for token in rest[after : after + 1])
    if verb.key == "have" and _is_name(rest[after:]):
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
    if not at or not _is_name(rest[at + 1 :]):
        return None
    noun, link = rest[at - 1], rest[at].word
    if link == "at" and noun.key not in _NOT_STAFF and noun.word not in KINDS:
        cue = ("work", "at")
    elif link == "by" and noun.word in _WORKS:
        cue = ("write", "by")
    elif link == "in" and noun.word in KINDS - {"river", "company", "language", "species"}:
        cue = ("locate", "in")
    else:
        return None
    return _BY_VERB[cue], rest[at + 1 :], clause.lead + clause.subject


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
        if token.key in _SINGLING and not token.is_name:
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


def _name_at(tokens: list[Token], at: int) -> list[Token]:
    """The name that begins at `at`, unless it only describes what follows: "by French monks"."""
    at += at < len(tokens) and tokens[at].word == "the"
    end = at
    while end < len(tokens) and (
        _is_naming(tokens[end]) or (end > at and tokens[end].word in _IN_NAMES)
    ):
        end += 1
    while end > at and not _is_naming(tokens[end - 1]):
        end -= 1
    is_whole = end == len(tokens) or tokens[end].word in lexicon.FUNCTION_WORDS | {","}
    return tokens[at:end] if is_whole or tokens[end].value else []


def _is_naming(token: Token) -> bool:
    return token.is_name or token.referent is not None


def _is_name(tokens: list[Token]) -> bool:
    name = _name_at(tokens, 0)
    if not name or name[-1] is not tokens[-1]:
        return False
    return len(name) > 1 or not is_nationality(name[0].word)


def _is_term(tokens: list[Token]) -> bool:
    """Whether they are one word that names a value, as "blue" does and "broken" does not."""
    words = [token for token in tokens if token.is_content]
    if len(words) != 1 or words[0].value:
        return False
    word = words[0].word
    is_marked = tokens[0].word in {"the", '"', "“"}
    return (
        is_marked
        or not lexicon.is_word(word)
        or (lexicon.is_noun(word) and "VBN" not in words[0].forms)
    )


def _name(tokens: list[Token], kind: Relation) -> Name:
    words = " ".join(token.text for token in tokens if token.key or token.word == ",")
    parts = (search_form(part).removeprefix("the ").replace(".", "") for part in words.split(" , "))
    referents = {token.referent for token in tokens if token.word != "the"}
    only = referents.pop() if len(referents) == 1 else None
    return Name(
        tuple(parts),
        only.subject_id if only else None,
        kind.is_place,
        is_firm=kind.name == "employer",
    )
