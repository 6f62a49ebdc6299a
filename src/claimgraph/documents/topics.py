"""Whether a document's title names a thing, and by which names the thing is known."""

import re
from collections.abc import Sequence
from itertools import pairwise

from claimgraph.domain.claims import Topic
from claimgraph.domain.limits import MAX_NAME_CHARS
from claimgraph.domain.names import name_key

_LONGEST_NAME_WORDS = 8
_LONGEST_NAME_CHARS = 120
_OPENING_CHARS = 2_000
_QUALIFIED = re.compile(r"(.+?) \([^()]+\)")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# A title that ends in one of these names a kind of document, or a part of one.
_DOCUMENT_KINDS = _words(
    """about abstract agenda appendix archive article background backlog changelog changes chapter
    cheatsheet checklist conclusion contents contributing copy diary doc docs document
    documentation draft entry example examples facts faq file glossary guide handbook history home
    ideas inbox index info intro introduction issues journal licence license limitations links list
    log main manual meeting memo minutes misc miscellaneous news note notes output overview page
    plan post questions readme recap reference references report resources results retro review
    roadmap sample scratch source standup stuff summary sync temp template test text thoughts tips
    todo transcript tutorial untitled update updates usage welcome
    notizen protokoll заметки 笔记 メモ"""
)
_NOT_A_NAME_OPENING = _words(
    """about getting how introducing my notes on our re some these thoughts to using what when
    where which who why your"""
)
_SENTENCE_WORDS = _words(
    """a an are can did do does had has have i is must not or should vs was we were will you
    your"""
)
_SENTENCE_OPENERS = _SENTENCE_WORDS | _words("all he in it new one she the this three two")
_JOINING_WORDS = _words(
    "& al am and at bin da de del der di du for in la le of on the und upon van von y"
)
_SENTENCE_MARKS = re.compile(r"[?？!！。|{}<>=]|: | [-–—] |://")
_DATED = re.compile(
    r"\d{4}[-_./年]\d\d?(?!\d)|\d\d?[-./]\d\d?[-./]\d{2,4}|\d{4}-?[WQ]\d|\bQ[1-4]\b"
    r"|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]*(?:ary|ch|il|e|y|ust|ber))?"
    r"\.? \d|^(?:week|day|part|section|(?:mon|tues|wednes|thurs|fri|satur|sun)day)(?: \d+)?$",
    re.I,
)
_FILE_CODE = re.compile(
    r"\d{5}|_|^0\d|^(?:adr|rfc|img|scan)[- ]?\d|\.(?:docx?|pdf|txt|md|html?|tex|dvi|indd)$", re.I
)
_OPENS_WITH_PRONOUN = re.compile(r"\s*(?:It|Its|He|His|She|Her) ")


def topic_of(
    title: str | None,
    stem: str,
    body: str,
    aliases: Sequence[str] = (),
    external_ids: Sequence[str] = (),
) -> Topic | None:
    """What a document is about, judged by its title and by the stem of its file name."""
    from_file = _name_in_stem(stem, title, body)
    names = [name for name in (title, from_file) if name and names_a_thing(name)]
    if not names and external_ids:
        # Whoever gives an id has said that the note is about a thing.
        names = [name for name in (title, *aliases, stem) if name and _fits(name)][:1]
    if not names:
        return None
    # A qualifier is what keeps namesakes apart, so the name that has one leads. "Installing
    # Redis" describes a page, so it gives way to a file called "Redis".
    name = min(names, key=lambda name: (not _QUALIFIED.fullmatch(name), "ing " in name))
    # Site generators list a page's former paths as its aliases.
    aliases = [alias for alias in aliases if not _is_path(alias, stem)]
    spellings = [*names, *map(_unqualified, names), *aliases]
    if from_file in names:
        spellings.append(stem)
    others = {name_key(spelling): spelling for spelling in reversed(spellings) if _fits(spelling)}
    others.pop(name_key(name), None)
    ordered = sorted(others.values(), key=spellings.index)
    return Topic(name=name, aliases=tuple(ordered), external_ids=tuple(external_ids))


def names_a_thing(title: str) -> bool:
    """False for a heading, a date, a question, a headline and a file code."""
    name = _unqualified(title)
    words = name.split()
    return (
        len(title) <= _LONGEST_NAME_CHARS
        and _fits(name)
        and len(words) <= _LONGEST_NAME_WORDS
        and any(character.isalpha() for character in name)
        and not any(pattern.search(name) for pattern in (_SENTENCE_MARKS, _DATED, _FILE_CODE))
        and not _names_a_document(name)
        and (_is_titled_work(title) or not _reads_as_sentence(words))
    )


def _is_titled_work(title: str) -> bool:
    """The qualifier shows that "The Tide Is High (song)" is a name and no headline."""
    return bool(re.search(r"[( ](?:album|book|film|novel|opera|play|poem|series|song)\)$", title))


def _name_in_stem(stem: str, title: str | None, body: str) -> str | None:
    """A lower-case file name is often arbitrary: it counts only if the document bears it out."""
    spaced = " ".join(stem.replace("_", " ").split())
    if not spaced.islower():
        return spaced
    words = re.split("[- ]+", spaced)
    phrase = rf"(?<!\w)(?i:{'[- ]'.join(map(re.escape, words))})(?!\w)"
    if title:
        return title if re.search(phrase, re.sub("[()]", "", title)) else None
    # "The Eiffel Tower" is no reason to call tower.txt a note on something named Tower.
    for used in re.finditer(rf"((?!The )[A-Z]\w+ )?({phrase})( [A-Z])?", body[:_OPENING_CHARS]):
        if not (used[1] or used[3] or used[2].islower()) and spaced not in _SENTENCE_OPENERS:
            return used[2]
    return " ".join(words).title() if _OPENS_WITH_PRONOUN.match(body) and words[1:] else None


def _names_a_document(name: str) -> bool:
    words = re.findall(r"[^\W\d_]+", name.lower())
    if not words:
        return True
    # "Museum of Natural History" is a museum, whatever its last word.
    head = next((word for word, after in pairwise(words) if after in {"of", "for"}), words[-1])
    return head in _DOCUMENT_KINDS or (words[0] in _NOT_A_NAME_OPENING and len(words) > 1)


def _reads_as_sentence(words: list[str]) -> bool:
    if any(word.lower() in _SENTENCE_WORDS and not word.isupper() for word in words[1:-1]):
        return True
    if words[1:2] == ["and"] and all(word.endswith("ing") for word in words[:3:2]) and words[3:]:
        return True  # "Adding and Removing Users" is a task.
    common = [word for word in words[1:] if word.islower() and word not in _JOINING_WORDS]
    if common and (len(words) > 4 or len(common) > 2 or words[-1].endswith(".")):
        return True
    return any(map(_is_headline_verb, words[1:-1]))


def _is_headline_verb(word: str) -> bool:
    # Loaded here because most titles are too short to need a dictionary.
    from lemminflect import getAllLemmas

    readings = getAllLemmas(word.lower())
    if "VERB" not in readings or word.lower() in readings["VERB"] or word.endswith("ing"):
        return False
    return word.islower() or (word.endswith("s") and "NOUN" not in readings)


def _is_path(alias: str, stem: str) -> bool:
    return alias.startswith("/") or alias.endswith(("/", f"/{stem}"))


def _unqualified(name: str) -> str:
    qualified = _QUALIFIED.fullmatch(name)
    return qualified[1] if qualified else name


def _fits(name: str) -> bool:
    return len(name) <= MAX_NAME_CHARS and 0 < len(name_key(name)) <= MAX_NAME_CHARS
