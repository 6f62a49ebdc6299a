"""Supplying the subject that a sentence leaves to its title, its heading or the last sentence."""

import re
from itertools import takewhile

from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.blocks import Block
from claimgraph.extractors.verbatim.discourse import Discourse
from claimgraph.extractors.verbatim.foreign import complete_foreign
from claimgraph.extractors.verbatim.grammar import opens_with_verb
from claimgraph.extractors.verbatim.kinds import NAMED_THINGS
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.extractors.verbatim.names import short_name
from claimgraph.extractors.verbatim.pronouns import PERSON_PRONOUNS, THING_PRONOUNS, loose_pronouns
from claimgraph.extractors.verbatim.setting import Completion, Dependent, set_in_context
from claimgraph.extractors.verbatim.statement import Statement

_FIELD = re.compile(r"([^\W\d][\w' -]{1,30}?)(?: ?::?| [-–—=](?= [$€£~]?\d)) (\S.*)")
_MEASURE = re.compile(
    r"(?:about |around |roughly |~)?\d[\d,.]* ?\w+ (?:tall|high|long|wide|deep|thick|old)\b", re.I
)
_ABOUT_THE_NOTE = word_set(
    """also author by created date docs eg example examples id link links modified note published
    ref reference related see source sources tag tags todo updated url"""
)


def complete(statement: Statement, block: Block, discourse: Discourse) -> Completion:
    """The sentence in words that stand alone. Raises `Dependent` if there are none."""
    if not statement.is_english:
        return complete_foreign(statement, block, discourse)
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
    text = statement.sentence.text
    verb = None if _has_own_subject(statement) else opens_with_verb(statement.words)
    field = None if statement.clause else _FIELD.fullmatch(text)
    if not verb and not field:
        return _complete_description(statement, block, discourse)
    subject = discourse.unsaid_subject(block)
    if not subject:
        raise Dependent("no subject")
    if not field:
        rest = (" " if verb == "VBZ" else ": ") + _in_lower_case(text)
    elif _is_property(field[1], statement, block):
        rest = f", {_in_lower_case(field[1])}: {field[2]}"
    else:
        raise Dependent("fragment")
    name = discourse.naming(subject) if rest[0] == " " else short_name(subject)
    return Completion(name + rest, subject, is_subject=True)


def _complete_description(
    statement: Statement, block: Block, discourse: Discourse
) -> Completion | None:
    """Notes such as "31 m tall" and, as a section's first words, "A town on the coast"."""
    text, subject = statement.sentence.text, discourse.unsaid_subject(block)
    if statement.clause or not subject or statement.survey.is_manual:
        return None
    is_opening = discourse.is_at_heading and not block.depth and statement.sentence.has_stop
    is_kind = is_opening and statement.words[0].key in {"a", "an"} and _names_kind(statement)
    if not (is_kind or _MEASURE.match(text)):
        return None
    rest = text[0].lower() + text[1:]
    return Completion(f"{discourse.naming(subject)} is {rest}", subject, is_subject=True)


def _names_kind(statement: Statement) -> bool:
    """Whether it opens as "A small town" does, and not as "A long day" or "A photo of" do."""
    phrase = takewhile(lambda word: word.key not in lexicon.PREPOSITIONS, statement.words)
    return any(word.key in NAMED_THINGS for word in phrase)


def _is_property(label: str, statement: Statement, block: Block) -> bool:
    words = label.lower().split()
    is_specific = block.depth > 0 or statement.is_specific
    is_link = "://" in statement.sentence.text
    return len(words) <= 3 and _ABOUT_THE_NOTE.isdisjoint(words) and is_specific and not is_link


def _has_own_subject(statement: Statement) -> bool:
    """In "Works in progress are listed", the opening word is a noun after all."""
    clause, words = statement.clause, statement.words
    if not clause or words[0].key in lexicon.AUXILIARIES:
        return False
    if clause.start or statement.subject:
        return True
    is_second_verb = any(word.key in {"and", "but", ","} for word in words[: clause.verb])
    return not is_second_verb and (
        clause.verb == 1 or words[clause.verb].key in lexicon.AUXILIARIES
    )


def _replace_pronoun(statement: Statement, loose: list[int], discourse: Discourse) -> Completion:
    at, words = loose[0], statement.words
    pronoun = words[at]
    meant = None
    if len(loose) == 1 and statement.clause and at == statement.clause.start:
        if pronoun.key in THING_PRONOUNS:
            meant = discourse.thing(statement.predicate)
        elif pronoun.key in PERSON_PRONOUNS:
            meant = discourse.person(statement.predicate)
    # In "It orbits Mercury", whatever "it" is, it is not Mercury.
    if not meant or "'" in pronoun.key or any(name.topic == meant for name in statement.names):
        raise Dependent("pronoun")
    owns = pronoun.key in lexicon.POSSESSIVES
    text = statement.sentence.text
    before, after = text[: pronoun.start], text[pronoun.end :]
    if after.startswith(("'s", "’s")):
        after = (" has" if after[2:].startswith((" been", " got", " had")) else " is") + after[2:]
    name = discourse.naming(meant, opens=not before)
    return Completion(before + name + "'s" * owns + after, meant, not owns)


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


def _in_lower_case(text: str) -> str:
    return text[0].lower() + text[1:] if text[1:2].islower() else text
