"""A claim's text as words, values and marks, each tied to the subject that it names, if any."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from claimgraph.domain.judging import Referent
from claimgraph.domain.names import search_form
from claimgraph.extractors.verbatim import lexicon
from claimgraph.judges.rules import vocabulary
from claimgraph.judges.rules.dates import MONTHS, read_clock, read_date
from claimgraph.judges.rules.quantities import NUMBER_WORDS, in_figures, read_quantity
from claimgraph.judges.rules.units import SIGNS
from claimgraph.judges.rules.values import Code, Moment, Period, Quantity, Value

_PIECE = re.compile(
    r"can(?=not\b)|n't\b|'s\b|\w+?(?=n't\b)|(?:[^\W\d]\.){2,}|\w+(?:[-.&+]\w+)*[+#]*|--|\S"
)
_CODE = re.compile(
    r"v?(\d+(?:\.\d+){2,})(?!\w)|v(\d+(?:\.\d+)?)\b|(\+?\d{2,4}(?:[- ]\d{3,4}){2,}|\d{3}-0\d{3})"
)
_OPENS_VALUE = NUMBER_WORDS | {sign.rstrip("$").lower() or "$" for sign in SIGNS} | {"-", "−", "."}
_COUNTED = re.compile(r" ([a-z]+)")
_CONTRACTED = {"n't": "not", "ca": "can", "wo": "will", "sha": "shall"}
_ABBREVIATIONS = lexicon.word_set("mr mrs ms dr st mt inc ltd co corp jr sr no vs prof bros approx")
_DATING = lexicon.word_set("in since from until by before after during the a an between")
_BEFORE_YEAR = lexicon.word_set(
    """autumn birth christmas circa date deadline death easter end fall fiscal launch mid release
    season spring start summer vintage winter year"""
)
_BEFORE_MONTH = _DATING | {"is", ":", "for"}
_PHRASE_OPENERS = frozenset(phrase.partition("_")[0] for phrase in vocabulary.PHRASES)
_LONGEST_NAME = 5
_PHRASE_WORDS = (4, 3, 2)
_NO_FORMS: frozenset[str] = frozenset()


@dataclass(slots=True, eq=False)
class Token:
    text: str
    start: int
    end: int
    # In lower case.
    word: str
    # What it shares with its inflections and synonyms. A punctuation mark has none.
    key: str = ""
    # Its tags as a verb, if it can be one here.
    forms: frozenset[str] = _NO_FORMS
    is_name: bool = False
    value: Value | None = None
    referent: Referent | None = None

    @property
    def is_content(self) -> bool:
        return bool(self.key) and (self.is_name or self.word not in vocabulary.FILLERS)


def word_token(word: str) -> Token:
    """A word that the text leaves unsaid."""
    return Token(word, 0, 0, word, *_look_up(word)[1:])


def as_verb(token: Token) -> None:
    """Give "weighing" the key of the verb, once it is known not to be the noun."""
    base = lexicon.base_form(token.word, is_verb=True)
    token.key = vocabulary.SYNONYMS.get(base, base)


def tokenise(text: str, referents: Sequence[Referent] = ()) -> list[Token]:
    text = in_figures(_tidy(text))
    tokens = list(_scan(text))
    for referent in sorted(referents, key=lambda each: (-len(each.mention), each.subject_id)):
        _tie(tokens, text, referent)
    for at, token in enumerate(tokens):
        if token.key and not token.value and not token.text.islower():
            _read_capital(tokens, at)
    return _join_phrases(tokens)


def _tidy(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("’", "'").replace("\u00a0", " ")
    return re.sub(r"[ \t\r\n]+", " ", text)


@lru_cache(maxsize=100_000)
def _look_up(word: str) -> tuple[str, str, frozenset[str]]:
    """A word's base form, its key and its tags as a verb."""
    if not word[0].isalnum() and word != "'s":
        return "", "", _NO_FORMS
    if not word.isascii() and (plain := search_form(word)).isascii() and plain:
        return _look_up(plain)
    if "-" in word and word not in vocabulary.SYNONYMS and word.replace("-", "").isalpha():
        # "Open-source" has the keys of "open source".
        return word, " ".join(_look_up(part)[1] for part in word.split("-") if part), _NO_FORMS
    if word in lexicon.FUNCTION_WORDS or not word.replace("-", "").isalpha():
        return word, word.replace(".", "") if word.endswith(".") else word, _NO_FORMS
    base = lexicon.base_form(word)
    key = vocabulary.SYNONYMS.get(word) or vocabulary.SYNONYMS.get(base, base)
    return base, key, lexicon.verb_forms(word)


def _scan(text: str) -> Iterator[Token]:
    # The last few words are held back, as a value may take in the "more than" before it.
    held: list[Token] = []
    at = settled = 0
    while piece := _PIECE.search(text, at):
        start, at = piece.span()
        word = piece[0].lower()
        if _may_open_value(word) and (found := _value(text, start, settled, held)):
            start, at, value = found
            yield from (token for token in held if token.start < start)
            yield Token(text[start:at], start, at, text[start:at].lower(), value.key, value=value)
            held, settled = [], at
        elif word == "-" and start == settled and text[at : at + 1].isalpha():
            continue  # The hyphen of "52-storey".
        elif word != "." or not (held and _is_abbreviation(held[-1], start)):
            if word == "n't" or text.startswith("n't", at):
                word = _CONTRACTED.get(word, word)
            elif word == "'s" and held and held[-1].word in {"there", "it"}:
                word = "is"
            elif word == "est" and text.startswith(".", at):
                word, at = "established", at + 1
            held.append(Token(piece[0], start, at, word, *_look_up(word)[1:]))
    yield from held


def _is_abbreviation(token: Token, stop: int) -> bool:
    is_initial = len(token.text) == 1 and token.text.isupper()
    return token.end == stop and (is_initial or token.word in _ABBREVIATIONS)


def _may_open_value(word: str) -> bool:
    return (
        word[0].isdecimal()
        or word.partition("-")[0] in _OPENS_VALUE
        or word in {"-", "a", "+"}
        or word.capitalize() in MONTHS
        or (word[0] in "vq" and word[1:2].isdecimal())
    )


def _value(text: str, at: int, earliest: int, before: list[Token]) -> tuple[int, int, Value] | None:
    previous = before[-1].word if before else ""
    if at > 1 and text[at - 1] == "," and text[at - 2].isdecimal() and earliest != at - 1:
        return None  # The rest of digits that were not read.
    if text[at] in "-−." and at and text[at - 1] not in " (":
        return None
    date = read_date(text, at, earliest)
    if date and not text[at : date[1]].isdecimal():
        # "Theresa May" and "April Jones" are people, and "may" is a verb.
        if text[at : date[1]].isalpha():
            return date if text[at].isupper() and previous in _BEFORE_MONTH else None
        return date
    if code := _CODE.match(text, at):
        return at, code.end(), Code(code[code.lastindex or 0].replace(" ", "-"))
    if clock := read_clock(text, at):
        return clock
    quantity = read_quantity(text, at, earliest)
    if date and quantity and _is_year(text, date[1], quantity[2], before[-1] if before else None):
        return date
    is_pronoun = text[at : at + 3].lower() == "one" and (
        text.startswith(" of", at + 3) or previous in {"the", "no", "this", "that", "which"}
    )
    return None if is_pronoun else quantity


def _is_year(text: str, end: int, otherwise: Quantity, before: Token | None) -> bool:
    """Whether four digits are a year, unlike in "1500 m", "2000 seats" and "store 1911"."""
    previous = before.word if before else ""
    if otherwise.unit or previous in vocabulary.LABELS or (before and _takes_a_number(before.text)):
        return False
    counted = _COUNTED.match(text, end)
    return previous in _DATING or not (counted and lexicon.is_plural(counted[1]))


def _takes_a_number(word: str) -> bool:
    is_thing = (
        word.islower()
        and lexicon.is_noun(word)
        and not (lexicon.is_plural(word) or word.endswith("ed"))
    )
    return is_thing and word not in lexicon.FUNCTION_WORDS and word not in _BEFORE_YEAR


def _tie(tokens: list[Token], text: str, referent: Referent) -> None:
    """Mark the tokens that spell the mention, or failing that another form of it."""
    mention = _tidy(referent.mention).lower()
    lower = text.lower()
    if len(lower) != len(text):
        lower = "".join(character.lower()[0] for character in text)
    starts = {token.start: at for at, token in enumerate(tokens)}
    is_tied = False
    start = lower.find(mention)
    while start >= 0 and mention:
        end = start + len(mention)
        is_whole = not lower[end : end + 2].removeprefix("s")[:1].isalnum()
        if is_whole and (at := starts.get(start)) is not None and not tokens[at].referent:
            while at < len(tokens) and tokens[at].start < end:
                tokens[at].referent, is_tied = referent, True
                at += 1
        start = lower.find(mention, end)
    if not is_tied and mention:
        for token in _other_form(tokens, mention.split()):
            token.referent = token.referent or referent


def _other_form(tokens: list[Token], name: list[str]) -> list[Token]:
    """An opening "Moss" or "Ida Marie Moss", for the name Ida Moss."""
    run = list(takewhile(lambda token: token.text.istitle(), tokens[:_LONGEST_NAME]))
    words = [token.word for token in run]
    return run if name and words[-1:] == name[-1:] and (name[0] in words or not words[1:]) else []


def _read_capital(tokens: list[Token], at: int) -> None:
    """Decide whether a word that is not in lower case is a name, which has no synonyms."""
    token = tokens[at]
    if token.text.isupper() and token.word in vocabulary.SYNONYMS:
        return  # "CEO" and "RAM".
    if at == 0 or tokens[at - 1].word in {".", ":", "!"}:
        following = tokens[at + 1] if at + 1 < len(tokens) else token
        if token.word in lexicon.FUNCTION_WORDS and not (token.referent and token.word != "the"):
            return
        is_run = following is not token and following.text[0].isupper() and not following.value
        is_listed = token.word in vocabulary.SYNONYMS or token.word in vocabulary.DATE_SYNONYMS
        is_common = lexicon.is_word(token.word) or is_listed
        is_field_value = at > 0 and not following.key.islower() and tokens[at - 1].word == ":"
        is_mention = token.referent is not None and not is_listed
        is_last = following is token and at > 0
        if is_common and not (is_run or is_mention or is_field_value or is_last):
            return
    if token.word != "i":
        token.is_name, token.forms = True, _NO_FORMS
        if token.word.isalpha():
            token.key = search_form(token.word) if token.text.isupper() else _look_up(token.word)[0]


def _join_phrases(tokens: list[Token]) -> list[Token]:
    """Make one token of "passed away". It keeps the first word's place and grammar."""
    at = 0
    while at < len(tokens):
        token = tokens[at]
        if token.key and not token.value and _look_up(token.word)[0] in _PHRASE_OPENERS:
            for length in _PHRASE_WORDS:
                words = tokens[at : at + length]
                phrase = "_".join(_look_up(each.word)[0] for each in words)
                if phrase in vocabulary.PHRASES:
                    token.key = vocabulary.SYNONYMS.get(phrase, phrase)
                    token.word, token.end, token.is_name = phrase, words[-1].end, False
                    del tokens[at + 1 : at + length]
                    break
        at += 1
    return tokens


def is_date(token: Token) -> bool:
    return isinstance(token.value, Moment | Period)
