"""When two spellings are one name, and what an outside id looks like."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Annotated

from pydantic import AfterValidator

from claimgraph.domain.base import ShortText
from claimgraph.domain.limits import MAX_NAME_CHARS

_LOOKALIKES = str.maketrans("‘’ʼ“”‐‑‒–—−", "'''\"\"------", "\u00ad\u200b\u2060\ufeff")
_LATIN_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")
# "The Who" is not "WHO": before a word this short, the article belongs to the name.
_ARTICLE = re.compile(r"^(?:the (?=.{4}))+")
_WORD = re.compile(r"[^\s\[\]()|*_`\"“”,;!?]+")
_WORD_ENDING = re.compile(r"(?:['’]s|[.:'’])+$")
_LONGEST_PHRASE = 6

_EXTERNAL_ID = re.compile(r"([A-Za-z][\w.-]*):(?!//)(\S+)")
_WIKIDATA_ID = re.compile(r"[QPL][1-9][0-9]*")
_ID_URIS = {
    "wikidata": "http://www.wikidata.org/entity/{}",
    "nomisma": "http://nomisma.org/id/{}",
    "doi": "https://doi.org/{}",
}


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


def phrase_keys(text: str) -> Iterator[str]:
    """The key of every short run of words in `text`: the names that it could be using."""
    for line in text.split("\n\n"):
        words = _WORD.findall(line)
        for first in range(len(words)):
            for last in range(first + 1, min(first + _LONGEST_PHRASE, len(words)) + 1):
                phrase = " ".join(words[first:last])
                if len(phrase) <= MAX_NAME_CHARS:
                    yield name_key(phrase)
                    if _WORD_ENDING.search(phrase):
                        yield name_key(_WORD_ENDING.sub("", phrase))


def opening_words(text: str) -> set[str]:
    """The words of `text` with which a name's key could begin."""
    words = set(_WORD.findall(fold(text)))
    return (words | {_WORD_ENDING.sub("", word) for word in words}) - {""}


def external_key(text: str) -> str:
    """Normalise `NAMESPACE:ID`, or raise `ValueError`."""
    match = _EXTERNAL_ID.fullmatch(text.strip())
    if not match:
        raise ValueError("an external id is NAMESPACE:ID, such as wikidata:Q90")
    namespace, identifier = match[1].lower(), match[2]
    if namespace == "wikidata":
        identifier = identifier.upper()
        if not _WIKIDATA_ID.fullmatch(identifier):
            raise ValueError("a Wikidata id is a letter and a number, such as wikidata:Q90")
    return f"{namespace}:{identifier}"


def namespace_of(key: str) -> str:
    return key.partition(":")[0]


def external_uri(key: str) -> str | None:
    """The address that the id's authority publishes for it, where one follows from the id."""
    namespace, _, identifier = key.partition(":")
    return _ID_URIS[namespace].format(identifier) if namespace in _ID_URIS else None


def _check_name(name: str) -> str:
    if not 0 < len(name_key(name)) <= 2 * MAX_NAME_CHARS:
        raise ValueError(f"a name has 1 to {MAX_NAME_CHARS} visible characters")
    return " ".join(name.split())


Name = Annotated[ShortText, AfterValidator(_check_name)]
ExternalKey = Annotated[ShortText, AfterValidator(external_key)]
