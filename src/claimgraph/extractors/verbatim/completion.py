"""Supplying the subject that a sentence leaves to its title, its heading or the last sentence."""

import re
from dataclasses import dataclass

from claimgraph.domain.claims import Topic
from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.blocks import Block
from claimgraph.extractors.verbatim.discourse import Discourse
from claimgraph.extractors.verbatim.grammar import opens_with_verb
from claimgraph.extractors.verbatim.kinds import KINDS, kinds_in_name
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.extractors.verbatim.names import short_name
from claimgraph.extractors.verbatim.pronouns import PERSON_PRONOUNS, THING_PRONOUNS, loose_pronouns
from claimgraph.extractors.verbatim.prose import Mark
from claimgraph.extractors.verbatim.sentences import phrases
from claimgraph.extractors.verbatim.statement import Statement

_FIELD = re.compile(r"([^\W\d][\w' -]{1,30}?) ?::? (\S.*)")
_ABOUT_THE_NOTE = word_set(
    """also author by created date docs eg example examples id link links modified note published
    ref reference related see source sources tag tags todo updated url"""
)
# There is only one of each, so "the" needs no earlier sentence.
_UNIQUE = word_set("average earth equator human internet moon sun term universe word world")
_SPEAKERS = word_set("i i'm i've i'd i'll my we we're we've we'll our")
_READERS = word_set("you you're you'll you've your")
_HABITS = word_set("always chose decided dislike hate like live love never prefer use")
_WISH = phrases("would like|want to|going to|let's|will (?:now|see|look|show)")


class Dependent(Exception):
    """The sentence needs context that cannot be supplied. The argument says what."""


@dataclass(frozen=True, slots=True)
class Completion:
    text: str
    # What the sentence is about without naming it, and whether that is its grammatical subject.
    implied: Topic | None = None
    is_subject: bool = False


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
    return _replace_kind(statement, discourse) or _set_in_context(statement, block, discourse)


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


def _set_in_context(statement: Statement, block: Block, discourse: Discourse) -> Completion:
    """Decide whether a sentence that names no subject is clear as it is, or with the note's."""
    text, subject = statement.sentence.text, discourse.subject
    _check_speaker(statement, discourse)
    if any(name.topic == subject for name in statement.names):
        return Completion(text)
    if statement.subject:
        # "Orla Venn leads the project" is about the note's project, too.
        nouns = kinds_in_name(subject) if subject else ()
        alludes = any(f" the {noun} " in f"{statement.sentence.wording} " for noun in nouns)
        return Completion(text, subject if alludes else None)
    if not statement.names and (discourse.exhibit_seen or block.depth > 1):
        raise Dependent("explains an example")
    definite = _definite_noun(statement)
    leans = definite is not None and discourse.may_have_introduced(definite)
    if subject is None:
        if leans or (discourse.names_seen and _names_a_kind(statement)):
            raise Dependent("definite")
        return Completion(text)
    if statement.names and not definite:
        return Completion(text, None if statement.subject_names else subject)
    if discourse.exhibit_seen or (discourse.has_strayed and not _is_specific(statement)):
        raise Dependent("vague")
    return Completion(f"{short_name(subject)}: {text}", subject)


def _check_speaker(statement: Statement, discourse: Discourse) -> None:
    """An author's "we moved to Oslo" is a fact; a tutorial's "we now add a line" is not."""
    keys = {word.key for word in statement.subject_words}
    if keys & _SPEAKERS:
        is_informative = _is_specific(statement) or any(w.key in _HABITS for w in statement.words)
        if discourse.exhibit_seen or not is_informative or _WISH.search(statement.sentence.wording):
            raise Dependent("chat")
    if not statement.names and any(word.key in _READERS for word in statement.words):
        raise Dependent("instruction")


def _is_specific(statement: Statement) -> bool:
    return bool(statement.names) or any(word.is_number for word in statement.words)


def _names_a_kind(statement: Statement) -> bool:
    """Whether "the museum" or the like comes before any name that could explain it."""
    words = statement.words[: statement.names[0].first if statement.names else None]
    return any(
        article.key == "the" and noun.key in KINDS and after.key not in {"of", "that", "which"}
        for article, noun, after in zip(words, words[1:], words[2:], strict=False)
    )


def _definite_noun(statement: Statement) -> str | None:
    """The noun of a subject such as "the new cache", which does not say which one it means."""
    words, clause = statement.subject_words, statement.clause
    if not clause or len(words) < 2 or words[0].key != "the" or statement.subject_names:
        return None
    whole = statement.words[clause.start : clause.verb]
    if any(word.key in _UNIQUE or (word.span and word.span.mark is Mark.CODE) for word in whole):
        return None
    # "The boiling point of water" explains itself; "the edge of the coin" does not.
    rest = [word.key for word in whole[len(words) :]]
    if rest[:1] in (["of"], ["in"], ["between"], ["for"]) and rest[1:2] != ["the"]:
        return None
    owner = next(
        (word for word, after in zip(words, words[1:], strict=False) if after.key == "'s"), None
    )
    return (owner or words[-1]).key or None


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
