"""Supplying the subject that a sentence leaves to its title, its heading or the last sentence."""

import re

from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.blocks import Block
from claimgraph.extractors.verbatim.discourse import Discourse
from claimgraph.extractors.verbatim.foreign import complete_foreign
from claimgraph.extractors.verbatim.fragments import complete_headless
from claimgraph.extractors.verbatim.pronouns import PERSON_PRONOUNS, THING_PRONOUNS, loose_pronouns
from claimgraph.extractors.verbatim.setting import Completion, Dependent, set_in_context
from claimgraph.extractors.verbatim.statement import Statement

_FIRST_WORD = re.compile(r"[a-z']+")
_THERE = re.compile(r"\b(lived?|work|worked|employed) there\b")


def complete(statement: Statement, block: Block, discourse: Discourse) -> Completion:
    """The sentence in words that stand alone. Raises `Dependent` if there are none."""
    if not statement.is_english:
        return complete_foreign(statement, block, discourse)
    if headless := complete_headless(statement, block, discourse):
        return headless
    if not statement.clause:
        raise Dependent("fragment")
    if loose := list(loose_pronouns(statement)):
        return _replace_pronoun(statement, loose, discourse)
    if there := _THERE.search(statement.sentence.text):
        return _replace_there(statement, there, discourse)
    return _replace_kind(statement, discourse) or set_in_context(statement, block, discourse)


def _replace_pronoun(statement: Statement, loose: list[int], discourse: Discourse) -> Completion:
    at, words = loose[0], statement.words
    pronoun = words[at]
    meant = None
    if len(loose) == 1 and _is_replaceable(statement, at):
        if pronoun.key in THING_PRONOUNS:
            meant = discourse.thing(statement.predicate)
        elif pronoun.key in PERSON_PRONOUNS:
            meant = discourse.person(pronoun.key, statement.predicate)
        elif pronoun.key in {"they", "their"}:
            meant = discourse.group()
    # In "It orbits Mercury", whatever "it" is, it is not Mercury.
    if not meant or "'" in pronoun.key or any(name.topic == meant for name in statement.names):
        raise Dependent("pronoun")
    owns = pronoun.key in lexicon.POSSESSIVES
    text = statement.sentence.text
    before, after = text[: pronoun.start], text[pronoun.end :]
    if after.startswith(("'s", "’s")):
        after = (" has" if after[2:].startswith((" been", " got", " had")) else " is") + after[2:]
    name = discourse.naming(meant, opens=not before)
    if pronoun.key == "they" and not name.endswith("s"):
        after = _FIRST_WORD.sub(lambda verb: lexicon.third_person(verb[0]), after, count=1)
    is_subject = not owns and pronoun in statement.subject_words
    return Completion(before + name + "'s" * owns + after, meant, is_subject)


def _replace_there(statement: Statement, there: re.Match[str], discourse: Discourse) -> Completion:
    """Name the place in "900 people live there"."""
    if not (meant := discourse.thing()) or statement.names:
        raise Dependent("pronoun")
    place = (
        f"{'in' if there[1].startswith('live') else 'at'} {discourse.naming(meant, opens=False)}"
    )
    return Completion(_THERE.sub(lambda _: f"{there[1]} {place}", there.string, count=1), meant)


def _is_replaceable(statement: Statement, at: int) -> bool:
    """Whether the pronoun opens the subject, or is the object in "900 people visit it"."""
    clause = statement.clause
    if not clause or at == clause.start:
        return clause is not None
    return (
        statement.words[at].key in {"it", "him"} and at == clause.verb + 1 and statement.is_specific
    )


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
    before, rest = text[: subject[0].start], text[subject[1].end :]
    return Completion(before + discourse.naming(meant, opens=not before) + rest, meant, not owns)
