"""What kind of thing a name stands for, as far as its spelling and its sentences tell."""

import re
from collections.abc import Sequence

from claimgraph.domain.claims import Topic
from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.lexicon import word_set
from claimgraph.extractors.verbatim.names import short_name
from claimgraph.extractors.verbatim.sentences import Word

# Things that have names, and that a text goes on to call "the coin" or "the company".
KINDS = word_set(
    """airport album app band banknote book bridge building castle cathedral church city club coin
    company country festival film firm game group island lake language library lighthouse medal
    mountain movie museum novel observatory organisation organization painting park planet plugin
    product project restaurant river school series service ship show song species station team
    telescope tool tower town university village"""
)
# These, too, can be what a whole note is about, but they are as often a part of something else.
NAMED_THINGS = KINDS | word_set(
    """aircraft bakery bike boat business cafe camera canal car dam device drone factory ferry
    hospital hotel laptop monument phone printer resort router shop stadium startup statue temple
    theatre tunnel venue volcano"""
)
PLACES = word_set("capital city country island place region state town village")
_PEOPLE = word_set(
    """actor actress architect astronomer author boy brother child colleague composer daughter
    designer director doctor emperor engineer father founder friend girl husband inventor judge king
    lawyer leader man manager mother painter person philosopher player poet president professor
    queen researcher singer sister son student teacher wife woman writer"""
)
_NOT_IN_PERSONAL_NAME = KINDS | word_set(
    """academy act agency association award bank bay center centre co college corp corporation
    council court cup dollar foundation fund gmbh hospital hotel house inc institute ltd mint mount
    new ocean of party press prize republic san sea society street system the valley war"""
)
_BROADER = {
    "capital": ("city",),
    "company": ("firm", "business"),
    "film": ("movie",),
    "firm": ("company", "business"),
    "novel": ("book",),
    "startup": ("company", "firm"),
}
_LEGAL_FORMS = word_set("ag co corp corporation gmbh inc llc ltd plc")
_LONGEST_DESCRIPTION = 8


def is_person_noun(word: str) -> bool:
    return word in _PEOPLE or (lexicon.is_noun(word) and word.endswith(("ist", "ician")))


def looks_personal(topic: Topic) -> bool:
    """Two to four capitalised words, none of which is a word for a place or a body."""
    words = short_name(topic).split()
    keys = [word.lower().rstrip(".") for word in words]
    return (
        2 <= len(words) <= 4
        and words[0][0].isupper()
        and words[-1][0].isupper()
        and _NOT_IN_PERSONAL_NAME.isdisjoint(keys)
        and not any(map(str.isdigit, topic.name))
        and not (all(map(lexicon.is_word, keys)) or lexicon.is_plural(keys[-1]))
    )


def kinds_in_name(topic: Topic) -> frozenset[str]:
    """Both "Lowell Observatory" and "Mercury (planet)" say what they are."""
    qualifier = topic.name.removeprefix(short_name(topic)).strip(" ()").lower().split()
    words = re.findall(r"\w+", topic.name.lower())
    firm = () if _LEGAL_FORMS.isdisjoint(words[-1:]) else ("company", "firm")
    return KINDS.intersection(words).union(qualifier[-1:], firm)


def with_broader(kind: str) -> set[str]:
    """The kind, and what else a text may go on to call one of them."""
    return {kind, *_BROADER.get(kind, ())}


def head_noun(topic: Topic) -> str | None:
    """The "dam" of Tarn Dam and the "battle" of the Battle of Hastings."""
    words = short_name(topic).lower().split()
    head = short_name(topic).lower().partition(" of ")[0].split()[-1:]
    return head[0] if len(words) > 1 and head and lexicon.is_word(head[0]) else None


def stated_kind(predicate: Sequence[Word]) -> str | None:
    """The noun "coin" in the predicate "is a large silver coin from Peru"."""
    keys = [word.key for word in predicate[: 2 + _LONGEST_DESCRIPTION]]
    if len(keys) < 3 or keys[0] not in {"is", "was"} or keys[1] not in lexicon.ARTICLES:
        return None
    kind = None
    for key in keys[2:]:
        is_participle = "VBN" in lexicon.verb_forms(key) and not lexicon.is_noun(key)
        if kind and (is_participle or key in lexicon.FUNCTION_WORDS or key in {",", "(", "."}):
            break
        if lexicon.is_noun(key):
            kind = key
    return kind
