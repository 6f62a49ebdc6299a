"""When two different names may be for one thing, and how to find such names among many."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz.distance import OSA

from claimgraph.domain.names import name_key, search_form

# Letters that Unicode does not take apart into a base and an accent.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "&": " and ", "'": ""}
)
_SEPARATORS = re.compile(r"[\s.,:;!?\"()\[\]/_·-]+")
_QUALIFIED = re.compile(r"(.+?) \(([^()]+)\)")
_MARKS = re.compile(r"(?:(?<!\S)-)?\d+(?:[.,/⁄]\d+)*|[+#*%$£€¥@=<>^~|°♯♭]")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_DOTTED = re.compile(r"\b(?:[a-z]\.)+[a-z]\b\.?$")

_ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx xxi xxii xxiii"
_CARDINAL = "one two three four five six seven eight nine ten eleven twelve"
_ORDINAL = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_NUMBERS = {
    word: str(number)
    for words in (_ROMAN, _CARDINAL, _ORDINAL)
    for number, word in enumerate(words.split(), 1)
} | {"jr": "jr", "junior": "jr", "sr": "sr", "senior": "sr"}
_LEGAL_FORMS = {
    form: forms.split()[0]
    for forms in (
        *("inc incorporated", "corp corporation", "co company", "ltd limited"),
        *("llc", "llp", "plc", "gmbh", "ag", "sa", "nv", "bv", "spa", "pty", "oy", "ab"),
    )
    for form in forms.split()
}
_TITLES = frozenset(("dr", "prof", "professor", "sir", "dame", "mr", "ms"))
_LINKS = frozenset(("of", "the", "and", "for", "de", "in", "on"))
_SHORTEST_MISSPELT = 5
_SHORTEST_MISSPELT_ALONE = 7


class Likeness(NamedTuple):
    """`strength` is from 0 to 1. It orders pairs, and is not a probability."""

    strength: float
    reason: str


@dataclass(slots=True)
class ParsedName:
    text: str
    key: str
    # Without accents, punctuation or a closing remark in brackets.
    words: tuple[str, ...]
    # The same, also without a title or a legal form.
    core: tuple[str, ...]
    qualifier: str
    # Its numbers and symbols. Names that differ in these are never alike.
    marks: tuple[str, ...]

    @property
    def is_acronym(self) -> bool:
        return self.text.isupper() and 2 <= len("".join(self.words)) <= 8

    @property
    def acronyms(self) -> set[str]:
        if len(self.core) < 2 or self.is_acronym:
            return set()
        return {
            "".join(word[0] for word in words if word not in skipped)
            for words in (self.words, self.core)
            for skipped in (_LINKS, ())
        }


def parse_name(text: str) -> ParsedName:
    key = name_key(text)
    form = search_form(key).translate(_PLAIN)
    marks = _MARKS.findall(_THOUSANDS.sub("", form) if "," in form else form)
    qualifier = ""
    if form.endswith(")") and (qualified := _QUALIFIED.fullmatch(form)):
        form, qualifier = qualified.groups()
    if "." in form:
        form = _DOTTED.sub(lambda letters: letters[0].replace(".", ""), form)
    words = core = tuple(filter(None, _SEPARATORS.split(form))) or (key,)
    if not _NUMBERS.keys().isdisjoint(words):
        marks += (_NUMBERS[word] for word in words if _is_number(word, words, form))
    while len(core) > 1 and (core[-1] in _LEGAL_FORMS or core[-1] == "and"):
        core = core[:-1]
    if len(core) > 2 and core[0] in _TITLES:
        core = core[1:]
    return ParsedName(text, key, words, core, qualifier, tuple(marks))


def _is_number(word: str, words: tuple[str, ...], form: str) -> bool:
    """A lone I, V or X is a numeral in "Henry V of England", and an initial in "Orla V. Venn"."""
    return word in _NUMBERS and (len(word) > 1 or (word != words[0] and f"{word}." not in form))


def compare(one: ParsedName, other: ParsedName) -> Likeness | None:
    """How the names are alike, if they are. The order of the two does not matter."""
    if one.key == other.key:
        return Likeness(1.0, "are the same name")
    if one.marks != other.marks:
        return None
    found = _compare_words(one, other)
    if found is None or one.qualifier == other.qualifier:
        return found
    if (one.qualifier and other.qualifier) or one.core != other.core:
        return None
    return Likeness(0.4, "differ in a remark in brackets")


def _compare_words(one: ParsedName, other: ParsedName) -> Likeness | None:
    if "".join(one.words) == "".join(other.words):
        # Flo Rida is not Florida, and H.O.T. is not hot.
        if one.words != other.words or one.is_acronym != other.is_acronym:
            return Likeness(0.55, "have the same letters")
        return Likeness(0.8, "differ only in accents or punctuation")
    short, long = sorted((one.core, other.core), key=lambda words: (len(words), words))
    if short == long:
        forms = [{_LEGAL_FORMS.get(word) for word in name.words} - {None} for name in (one, other)]
        # Acme Inc and Acme GmbH may be sister companies.
        sisters = all(forms) and forms[0] != forms[1]
        return Likeness(0.5 if sisters else 0.75, "differ in a title or a legal form")
    if _bag(short) == _bag(long):
        if ("," in one.text) != ("," in other.text):
            return Likeness(0.75, "have the same words in another order")
        return Likeness(0.5, "have the same main words")
    for letters, name in ((one, other), (other, one)):
        if letters.is_acronym and (acronym := "".join(letters.words)) in name.acronyms:
            return Likeness(0.45 if len(acronym) > 2 else 0.25, "are a name and its acronym")
    if len(short) == len(long):
        changed = [pair for pair in zip(short, long, strict=True) if pair[0] != pair[1]]
        if len(changed) == 1 and (found := _compare_word(*changed[0], alone=len(short) == 1)):
            return found
    if not any("," in name.text or _LINKS.intersection(name.core) for name in (one, other)):
        return _compare_as_people(short, long)
    return None


def _compare_word(one: str, other: str, alone: bool) -> Likeness | None:
    if _singular(one) == _singular(other):
        return Likeness(0.55, "are singular and plural")
    shortest = _SHORTEST_MISSPELT_ALONE if alone else _SHORTEST_MISSPELT
    # A slip is rarely in the first letter, where Gambia and Zambia differ.
    if max(len(one), len(other)) >= shortest and one[0] == other[0]:
        slip = OSA.distance(one, other, score_cutoff=1) == 1
        return Likeness(0.4 if alone else 0.5, "differ by one letter") if slip else None
    return None


def _compare_as_people(short: tuple[str, ...], long: tuple[str, ...]) -> Likeness | None:
    if short[-1] != long[-1] or len(long) > 4 or len(long[-1]) < 2 or not long[-1].isalpha():
        return None
    if len(short) == 1:
        return Likeness(0.2, "may be a full name and a surname")
    middles = iter(long[1:-1])
    if not _abbreviates(short[0], long[0]) or not all(
        any(_abbreviates(word, middle) for middle in middles) for word in short[1:-1]
    ):
        return None
    if short[0] != long[0] or len(short[0]) == 1:
        return Likeness(0.5, "agree in surname and initials")
    if len(short) == len(long) or all(len(word) == 1 for word in long[1:-1]):
        return Likeness(0.7, "differ in a middle initial")
    return Likeness(0.3, "differ in a middle word")


def _abbreviates(one: str, other: str) -> bool:
    return one in (other, other[0]) or other == one[0]


def _bag(words: tuple[str, ...]) -> list[str]:
    return sorted([word for word in words if word not in _LINKS] or words)


def _singular(word: str) -> str:
    """A form that a word shares with its regular English plural."""
    if len(word) > 3 and word[-1] == "s" and word[-2] != "s":
        word = word[:-1]
    if word.endswith("ie"):
        return word[:-2] + "y"
    return word[:-1] if word.endswith(("sse", "xe", "che", "she")) else word


def blocking_keys(name: ParsedName) -> Iterator[str]:
    """Names that are alike share one of these, or have one among their `short_forms`."""
    core = name.core
    yield "".join(name.words)
    yield " ".join(_bag(core))
    if len(core) == 1:
        word = core[0]
        yield _singular(word)
        if len(word) >= _SHORTEST_MISSPELT_ALONE - 1:
            # One slip cannot reach both ends.
            yield f"{word[:3]}*{len(word)}"
            yield f"{word[:3]}*{len(word) + 1}"
            yield f"{word[0]}*{word[-2:]}{len(word)}"
            yield f"{word[0]}*{word[-2:]}{len(word) + 1}"
        return
    if len(core) <= 4:
        yield f"{core[0][0]}* {core[-1]}"
    for place, word in enumerate(core):
        if len(word) > 2:
            yield " ".join((*core[:place], f"{word[0]}*", *core[place + 1 :]))


def short_forms(name: ParsedName) -> set[str]:
    """What the name could be shortened to: its acronyms, and its last word."""
    return name.acronyms | {name.core[-1]} if 1 < len(name.core) <= 4 else name.acronyms
