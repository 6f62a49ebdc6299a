"""The questions that a clause answers with a name, where only one name can be right."""

from collections.abc import Sequence
from dataclasses import dataclass

from claimgraph.domain.names import search_form
from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.kinds import KINDS, is_person_noun
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.extractors.verbatim.proper_names import is_nationality
from claimgraph.judges.rules import vocabulary
from claimgraph.judges.rules.answers import Answer, Name
from claimgraph.judges.rules.clauses import Clause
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
    capital currency symbol successor timezone"""
_RELATIONS = (
    Relation("birthplace", "birth:in birth:at", "birthplace", is_place=True, is_permanent=True),
    Relation("deathplace", "death:in", is_place=True, is_permanent=True),
    Relation("origin", "start:in", is_place=True, is_permanent=True),
    Relation("grave", "bury:in", is_place=True, is_permanent=True),
    Relation("seat", "headquarters:in base:in", "headquarters", is_place=True),
    Relation("home", "live:in reside:in", "residence", is_place=True),
    Relation("location", "locate:in situate:in lie:in stand:in be:in", "location", is_place=True),
    Relation("venue", "happen:in hold:in", "venue", is_place=True),
    Relation("employer", "work:at work:for employ:by employ:at", "employer"),
    Relation("spouse", "marry:to", "spouse wife husband"),
    Relation("owner", "own:by belong:to", "owner"),
    Relation("leader", "lead:by head:by", "lead leader head"),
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
_SPELT_OTHERWISE = vocabulary.PHRASES | {"hq"}
# "The default branch" and "her favourite colour" are one each, whatever the noun.
_SINGLING = word_set("default favourite primary main")
_IN_NAMES = word_set(", of de van von der la le du del da & the")
_SPREAD = word_set("river lake sea desert range mount mountain valley war campaign road railway")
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
    """ "Ida works at Acme" and "Ida wrote Tides"."""
    rest = verb.rest
    others = clause.lead + clause.subject + clause.predicate[: -len(rest) or None]
    others = [token for token in others if token is not verb.token]
    for at, token in enumerate(rest):
        kind = _BY_VERB.get((verb.key, token.word))
        if kind and (name := _name_at(rest, at + 1)):
            after = rest[rest.index(name[-1]) + 1 :]
            if kind.name == "location" and (at or _is_spread(clause)):
                return None
            if kind.name == "origin" and not verb.is_passive:
                return None
            if kind.name == "employer":
                # The post does not matter: "works as a designer at Acme".
                return kind, name, others + ([] if after[:1] and after[0].word == "as" else after)
            return kind, name, others + rest[:at] + after
    kind = _BY_VERB.get((verb.key, "by"))
    is_active = kind and kind.name != "employer" and not verb.is_passive
    if kind and is_active and _is_name(clause.subject) and _name_at(rest, 0):
        return kind, clause.subject, clause.lead + rest
    return None


def _by_noun(clause: Clause, verb: Verb) -> Found | None:
    """ "The capital of Peru is Lima", "Lima is Peru's capital" and "Acme has its HQ in Oslo"."""
    if verb.key not in {"be", "have", "locate", "base", "situate"}:
        return None
    subject, rest = clause.subject, [token for token in verb.rest if token is not verb.negator]
    if (role := _role(subject)) and verb.key != "have":
        kind, noun = role
        is_placed = kind.is_place and rest[:1] and rest[0].word in {"in", "at"}
        value = rest[1:] if is_placed else rest
        is_term = noun.key in _SINGLING and len([t for t in value if t.key]) == 1
        if _is_name(value) or (is_term and not value[0].value and _is_thing(value)):
            return kind, value, clause.lead + _without_role(subject, noun)
    if not (role := _role(rest)) or not any(t.word in {"the", "'s", "its"} for t in rest):
        return None
    kind, noun = role
    if verb.key == "be" and _is_name(subject) and rest[0].word not in {"a", "an", "one"}:
        is_about_other = rest[0].word in lexicon.PREPOSITIONS
        return None if is_about_other else (kind, subject, clause.lead + _without_role(rest, noun))
    after = rest.index(noun) + 1
    after += any(token.word in {"in", "at"} for token in rest[after : after + 1])
    if verb.key == "have" and _is_name(rest[after:]):
        return kind, rest[after:], clause.lead + subject + _without_role(rest[:after], noun)
    return None


def _by_description(clause: Clause, verb: Verb) -> Found | None:
    """ "Ida is a designer at Acme", "Tides is a novel by Ida" and "Bled is a town in Slovenia"."""
    rest = verb.rest
    if verb.key != "be" or verb.negator or not rest or rest[0].word not in {"a", "an"}:
        return None
    at = next((at for at, token in enumerate(rest) if token.word in lexicon.PREPOSITIONS), 0)
    if not at or not _is_name(rest[at + 1 :]):
        return None
    noun, link = rest[at - 1], rest[at].word
    if (
        link == "at"
        and noun.key != "student"
        and (is_person_noun(noun.word) or noun.key == "analyst")
    ):
        cue = ("work", "at")
    elif link == "by" and noun.word in _WORKS:
        cue = ("write", "by")
    elif link == "in" and noun.word in KINDS - {"river", "company", "language", "species"}:
        cue = ("locate", "in")
    else:
        return None
    return _BY_VERB[cue], rest[at + 1 :], clause.lead + clause.subject


def _is_spread(clause: Clause) -> bool:
    """Whether the subject may well lie in several countries."""
    is_plural = clause.predicate[0].word in {"are", "were"}
    return is_plural or any(token.word in _SPREAD for token in clause.subject)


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


def _is_thing(tokens: list[Token]) -> bool:
    """Whether a lone word is a value, as "develop" in quotation marks is and "broken" is not."""
    return len(tokens) > 1 or (lexicon.is_noun(tokens[0].word) and "VBN" not in tokens[0].forms)


def _name(tokens: list[Token], kind: Relation) -> Name:
    words = " ".join(token.text for token in tokens if token.key or token.word == ",")
    parts = (search_form(part).removeprefix("the ").replace(".", "") for part in words.split(" , "))
    referents = {token.referent for token in tokens if token.word != "the"}
    only = referents.pop() if len(referents) == 1 else None
    return Name(tuple(parts), only.subject_id if only else None, kind.is_place)
