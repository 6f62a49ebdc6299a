"""When two spellings are one name."""

import re
import unicodedata
from typing import Annotated

from pydantic import AfterValidator

from claimgraph.domain.base import ShortText
from claimgraph.domain.limits import MAX_NAME_CHARS

_LOOKALIKES = str.maketrans("‘’ʼ“”‐‑‒–—−", "'''\"\"------", "\0\u00ad\u200b\u2060\ufeff")
_LATIN_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")
# "The Who" is not "WHO": before a word this short, the article belongs to the name.
_ARTICLE = re.compile(r"^(?:the (?=.{4}))+")
_WORD = re.compile(r"[^\s\[\]()|*_`\"“”,;!?]+")
_WORD_ENDING = re.compile(r"(?:['’]s|[.:'’])+$")


def fold(text: str) -> str:
    """Remove differences of case, Unicode form, spacing and typography."""
    plain = unicodedata.normalize("NFKC", text.translate(_LOOKALIKES))
    caseless = unicodedata.normalize("NFKC", plain.casefold())
    return " ".join(caseless.translate(_LOOKALIKES).split())


def search_form(text: str) -> str:
    """`fold`, and drop the accents of Latin letters, which people leave out when they search."""
    if text.isascii():
        return " ".join(text.lower().split())
    bare = _LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", fold(text)))
    return unicodedata.normalize("NFC", bare)


def name_key(name: str) -> str:
    """The key that all spellings of a name share. Accents and symbols still tell names apart."""
    folded = fold(name)
    return _ARTICLE.sub("", folded.rstrip(". ")) or folded


def opening_words(text: str) -> set[str]:
    """The words of `text` with which a name's key could begin."""
    words = set(_WORD.findall(fold(text)))
    return (words | {_WORD_ENDING.sub("", word) for word in words}) - {""}


def _check_name(name: str) -> str:
    if not 0 < len(name_key(name)) <= 2 * MAX_NAME_CHARS:
        raise ValueError(f"a name has 1 to {MAX_NAME_CHARS} visible characters")
    return " ".join(name.split())


Name = Annotated[ShortText, AfterValidator(_check_name)]
