"""Supplying the subject that a sentence leaves to its title, its heading or the last sentence."""

import re

from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.blocks import Block
from claimgraph.extractors.verbatim.discourse import Discourse
from claimgraph.extractors.verbatim.grammar import opens_with_verb
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.extractors.verbatim.names import short_name
from claimgraph.extractors.verbatim.pronouns import PERSON_PRONOUNS, THING_PRONOUNS, loose_pronouns
from claimgraph.extractors.verbatim.setting import Completion, Dependent, set_in_context
from claimgraph.extractors.verbatim.statement import Statement

_FIELD = re.compile(r"([^\W\d][\w' -]{1,30}?) ?::? (\S.*)")
_ABOUT_THE_NOTE = word_set(
    """also author by created date docs eg example examples id link links modified note published
    ref reference related see source sources tag tags todo updated url"""
)


def complete(statement: Statement, block: Block, discourse: Discourse) -> Completion:
    """The sentence in words that stand alone. Raises `Dependent` if there are none."""
    if not statement.is_english:
        return _complete_foreign(statement, block, discourse)
    if headless := _complete_headless(statement, block, discourse):
        return headless
    if not statement.clause:
        raise Dependent("fragment")
    if loose := list(loose_pronouns(statement)):
        return _replace_pronoun(statement, loose, discourse)
    return _replace_kind(statement, discourse) or set_in_context(statement, block, discourse)


def _complete_headless(
    statement: Statement, block: Block, discourse: Discourse
) -> Completion | None:
    """Notes such as "Weighs 3 g", "Founded in 1894" and "Diameter: 38 mm"."""
    text, words = statement.sentence.text, statement.words
    verb = opens_with_verb(words)
    if statement.clause and (
        statement.clause.start or statement.subject or _has_plain_verb(statement)
    ):
        verb = None
    field = None if statement.clause else _FIELD.fullmatch(text)
    if not verb and not field:
        return None
    subject = discourse.subject
    if not subject or not discourse.is_on_subject or block.depth > 1:
        raise Dependent("no subject")
    name = short_name(subject)
    if field:
        label = field[1].lower().split()
        is_fact = any(word.is_number for word in words) or statement.names or block.depth
        if len(label) > 3 or _ABOUT_THE_NOTE.intersection(label) or "://" in text or not is_fact:
            raise Dependent("fragment")
        return Completion(f"{name}, {_in_lower_case(field[1])}: {field[2]}", subject, True)
    joint = " " if verb == "VBZ" else ": "
    return Completion(name + joint + _in_lower_case(text), subject, True)


def _has_plain_verb(statement: Statement) -> bool:
    """In "Works in progress are listed", the opening word is a noun after all."""
    words = statement.words
    first_is_auxiliary = words[0].key in lexicon.AUXILIARIES
    verb = statement.clause.verb if statement.clause else 0
    joined = any(word.key in {"and", "but", ","} for word in words[:verb])
    return not (first_is_auxiliary or joined) and (
        verb == 1 or words[verb].key in lexicon.AUXILIARIES
    )


def _replace_pronoun(statement: Statement, loose: list[int], discourse: Discourse) -> Completion:
    at, words = loose[0], statement.words
    pronoun = words[at]
    meant = None
    if len(loose) == 1 and statement.clause and at == statement.clause.start:
        if pronoun.key in THING_PRONOUNS:
            meant = discourse.thing(statement.predicate)
        elif pronoun.key in PERSON_PRONOUNS:
            meant = discourse.person()
    # In "It orbits Mercury", whatever "it" is, it is not Mercury.
    if not meant or "'" in pronoun.key or any(name.topic == meant for name in statement.names):
        raise Dependent("pronoun")
    owns = pronoun.key in lexicon.POSSESSIVES
    text = statement.sentence.text
    before, after = text[: pronoun.start], text[pronoun.end :]
    if after.startswith(("'s", "’s")):
        after = (" has" if words[at + 2].key in {"been", "got", "had"} else " is") + after[2:]
    return Completion(before + short_name(meant) + "'s" * owns + after, meant, not owns)


def _replace_kind(statement: Statement, discourse: Discourse) -> Completion | None:
    """Name the coin in "The coin weighs..." and "The coin's edge is..."."""
    subject, clause = statement.subject_words, statement.clause
    if not clause or len(subject) < 2 or subject[0].key != "the" or not subject[1].text.islower():
        return None
    after = statement.words[clause.start + 2].key
    owns = after == "'s"
    is_bare = len(subject) == 2 and after not in lexicon.PREPOSITIONS | lexicon.RELATIVES
    meant = discourse.one_of_kind(subject[1].key) if owns or is_bare else None
    if not meant or any(n.topic == meant and n.first >= clause.head_end for n in statement.names):
        return None
    text = statement.sentence.text
    replaced = text[: subject[0].start] + short_name(meant) + text[subject[1].end :]
    return Completion(replaced, meant, not owns)


def _complete_foreign(statement: Statement, block: Block, discourse: Discourse) -> Completion:
    """Without a grammar, only the shape of a sentence shows that it is one."""
    sentence, words = statement.sentence, statement.words
    language, text = sentence.language, sentence.text
    unspaced = lexicon.is_unspaced(text)
    if not sentence.has_stop:
        linked = any(
            link in (text if unspaced else sentence.wording.split()) for link in language.links
        )
        if not linked and not (block.depth and len(words) > 4):
            raise Dependent("fragment")
    symbols = sum(
        len(word.text) == 1
        and word.text.isascii()
        and word.text.isalpha()
        and word.key not in language.common
        for word in words
    )
    if not unspaced and (symbols > 1 or words[0].text.islower() or ":" in text[:20]):
        raise Dependent("fragment")
    opening = text[0] if unspaced else words[0].key
    if opening in language.pronouns:
        meant = discourse.thing()
        if not meant or meant != discourse.subject or text[1] in "们們":
            raise Dependent("pronoun")
        return Completion(short_name(meant) + text[len(opening) :], meant, True)
    if (
        not unspaced
        and any(word.key in language.pronouns for word in words[:5])
        and not statement.subject
    ):
        raise Dependent("pronoun")
    return Completion(text, None if statement.subject else discourse.subject)


def _in_lower_case(text: str) -> str:
    return text[0].lower() + text[1:] if text[1:2].islower() else text
