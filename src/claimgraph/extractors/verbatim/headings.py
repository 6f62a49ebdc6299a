"""What a heading says about the section under it."""

import re
from dataclasses import dataclass

from claimgraph.domain.claims import Topic
from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.languages import ENGLISH
from claimgraph.extractors.verbatim.names import NameFinder, is_storable
from claimgraph.extractors.verbatim.survey import Survey

# Headings made of these words divide an account of one thing; they bring in nothing new.
_NEUTRAL = lexicon.word_set(
    """about and background basic basics biography career characteristics data death description
    details discovery early education facts features general highlights history info information
    introduction key later legacy life notes origin origins overview personal physical profile
    properties quick specifications specs summary timeline today work dimensions figures location
    measurements numbers practical pricing size statistics stats status technical visiting"""
)
_LONGEST_NAME = 5
_LETTERS = re.compile(r"[^\W\d]+")
_NOT_IN_NAME = re.compile(r"[:?!,/(]|\d{4}|\d\.\d")
_ACCOUNT_OF = re.compile(
    r"(?i:(?:(?:notes|facts) (?:on|about)|about) (?:the )?)(.+)"
    r"|(.+?)(?::| [-–—])? (?i:fact sheet|facts|history|info|notes|overview|profile|review|specs)"
)
_PARTICLES = lexicon.word_set("de of van von")


@dataclass(frozen=True, slots=True)
class Heading:
    level: int
    text: str
    # The thing that it names, which is then the subject of its section.
    names: Topic | None = None
    # Whether the section is about its subject as a whole. Under "Atmosphere", "it" may be either.
    keeps_subject: bool = True

    @property
    def is_plural(self) -> bool:
        """Whether it is one such as "Ports", which an "it" cannot mean."""
        words = self.text.lower().split()
        return len(words) == 1 and lexicon.is_plural(words[0])


def read_heading(level: int, text: str, finder: NameFinder) -> Heading:
    if is_neutral(text):
        return Heading(level, text)
    name = name_in_title(text) or text
    if is_storable(name) and (finder.is_own(name) or _is_name(name, finder)):
        return Heading(level, text, finder.topic_named(name))
    return Heading(level, text, keeps_subject=False)


def name_in_title(text: str) -> str | None:
    """What "Notes on the Eiffel Tower" and "Eiffel Tower facts" are about."""
    match = _ACCOUNT_OF.fullmatch(text)
    return (match[1] or match[2]) if match else None


def is_neutral(text: str) -> bool:
    return _NEUTRAL.issuperset(_LETTERS.findall(text.lower()))


def _is_name(text: str, finder: NameFinder) -> bool:
    words = text.split()
    if len(words) > _LONGEST_NAME:
        return False
    keys = _LETTERS.findall(text.lower())
    uncommon = [key for key in keys if not _is_ordinary(key, finder.survey)]
    if finder.is_known(text):
        return len(words) > 1 or bool(uncommon)
    # Capitals prove little in a heading, so it takes a word that no dictionary has.
    if finder.survey.language is not ENGLISH or not uncommon or _NOT_IN_NAME.search(text):
        return False
    first = words[0].lower()
    if len(words) == 1:
        return text.istitle() and not (first in lexicon.CALENDAR or first.endswith("ing"))
    return (
        (first == "the" or first not in lexicon.FUNCTION_WORDS)
        and "VBG" not in lexicon.verb_forms(first)
        and all(word[0].isupper() or word.isdigit() or word in _PARTICLES for word in words)
    )


def _is_ordinary(word: str, survey: Survey) -> bool:
    return (
        word in survey.lower_case
        or lexicon.is_word(word)
        or lexicon.is_word(word.removesuffix("s"))
    )
