"""The words of a text, as the full-text index holds them and relevance counts them.

Claims store their terms, so a change to this module needs a migration.
"""

import re
import threading
from collections.abc import Iterator

import Stemmer

from claimgraph.domain.names import search_form

# Scripts that are written without spaces, or with endings joined on: Thai, kana, Han, Hangul.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0002ffff"
# Python's \w leaves out the vowel signs of Indic scripts.
LETTER = rf"(?:[^\W_{_UNSPACED}]|[\u0900-\u0963\u0966-\u0dff])"
_PART = rf"\d+(?:[.,]\d+)+|{LETTER}+(?:(?:\+\+|#)(?!\w))?"
_TOKEN = re.compile(rf"([{_UNSPACED}]+)|(?:{_PART})(?:(?:::|[-/._:])(?:{_PART}))*")
_PARTS = re.compile(_PART)
_CLITIC = re.compile(r"(?<=\w)'s\b")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_LONGEST_TERM = 60

_local = threading.local()  # A stemmer may not be shared between threads.


def claim_terms(content: str) -> str:
    """The distinct terms of a claim, separated by spaces."""
    return " ".join(dict.fromkeys(map(_stem, _words(content, single_characters=True))))


def question_terms(question: str) -> dict[str, str]:
    """The distinct terms of a question, each with a word that it stands for."""
    return {_stem(word): word for word in _words(question, single_characters=False)}


def _words(text: str, single_characters: bool) -> Iterator[str]:
    plain = _THOUSANDS.sub("", _CLITIC.sub("", search_form(text)))
    for token in _TOKEN.finditer(plain):
        if run := token[1]:
            # With no spaces to go by, each pair of neighbours serves as a word.
            yield from (run[index : index + 2] for index in range(len(run) - 1))
            if single_characters or len(run) == 1:
                yield from run
            continue
        parts = _PARTS.findall(token[0])
        yield from parts
        # A code such as RX-78 or std::vector also counts whole; "well-known" does not.
        if len(parts) > 1 and not token[0].replace("-", "").isalpha():
            yield "".join(parts)


def _stem(word: str) -> str:
    if not hasattr(_local, "stemmer"):
        _local.stemmer = Stemmer.Stemmer("english")
    stem: str = _local.stemmer.stemWord(word) if word.isalpha() else word
    return stem[:_LONGEST_TERM]
