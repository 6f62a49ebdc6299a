"""What an outside id looks like, so that every way of writing one gives the same key."""

import re
from collections.abc import Callable
from typing import Annotated
from urllib.parse import quote, unquote

from pydantic import AfterValidator

from claimgraph.domain.base import ShortText

_KEY = re.compile(r"([A-Za-z][\w.-]*):(?!//)(.+)")
_NUMISTA_NUMBER = re.compile(r"N ?# ?[0-9]+|N[0-9]+", re.IGNORECASE)
_LOGIN = r"[a-z0-9][a-z0-9_-]{0,38}"
_REPOSITORY = rf"{_LOGIN}/(?!\.\.?$)[a-z0-9._-]{{1,100}}"
# Pages of github.com that have the shape of an account's address.
_GITHUB_PAGES = (
    "about|apps|collections|enterprise|explore|features|issues|login|marketplace|notifications"
    "|orgs|pricing|pulls|search|settings|sponsors|topics|trending|users"
)

# Matched against an address without its scheme, `www.`, query, fragment and last slash.
_ADDRESSES = (
    ("wikidata", r"(?:m\.)?wikidata\.org/(?:wiki|entity)/(?:Property:|Lexeme:)?(\w+)"),
    ("wikidata", r"wikidata\.org/wiki/Special:Entity(?:Data|Page)/(\w+)(?:\.\w+)?"),
    ("numista", r"(?:\w\w\.)?numista\.com/(?:catalogue/(?:pieces|note|exonumia))?(\d+)(?:\.html)?"),
    ("numista", r"api\.numista\.com/(?:api/)?v\d/types/(\d+)"),
    ("nomisma", r"nomisma\.org/id/([^/]+?)(?:\.(?:rdf|ttl|jsonld|html))?"),
    ("doi", r"(?:dx\.)?doi\.org/(.+)"),
    ("github", r"api\.github\.com/repositories/(\d+)"),
    ("github-user", r"api\.github\.com/user/(\d+)"),
    ("github", r"api\.github\.com/repos/([^/]+/[^/]+)"),
    ("github", r"(?:api\.)?github\.com/(?:users|orgs)/(?!\d+$)([^/]+)"),
    # An account whose login is all digits would be taken for a repository's id.
    ("github", rf"github\.com/(?!(?:{_GITHUB_PAGES})(?:/|$)|\d+$)([^/]+(?:/[^/]+)?)(?:/.*)?"),
)
_URIS = {
    "wikidata": "http://www.wikidata.org/entity/{}",
    "numista": "https://en.numista.com/{}",
    "nomisma": "http://nomisma.org/id/{}",
    "doi": "https://doi.org/{}",
    "isbn": "urn:isbn:{}",
    "github": "https://api.github.com/repositories/{}",
    "github-user": "https://api.github.com/user/{}",
}


def external_key(text: str) -> str:
    """Normalise `NAMESPACE:ID` or a catalogue's URL, or raise `ValueError` naming the form."""
    namespace, identifier = _split(text.strip())
    if namespace not in _FORMS:
        if identifier.split() != [identifier]:
            raise ValueError("an external id is NAMESPACE:ID with no spaces, such as wikidata:Q90")
        return f"{namespace}:{identifier}"
    normalise, expected = _FORMS[namespace]
    if not (normal := normalise(identifier.strip())):
        raise ValueError(expected)
    return f"{namespace}:{normal}"


def namespace_of(key: str) -> str:
    return key.partition(":")[0]


def handle_of(key: str) -> str | None:
    """The `owner/repo` or login of a provisional GitHub key, which a rename would break."""
    namespace, _, identifier = key.partition(":")
    return identifier if namespace == "github" and not identifier.isdecimal() else None


def external_uri(key: str) -> str | None:
    """The address that the id's authority publishes for it, where one follows from the id."""
    if handle := handle_of(key):
        return f"https://github.com/{handle}"
    namespace, _, identifier = key.partition(":")
    if namespace not in _URIS:
        return None
    return _URIS[namespace].format(quote(identifier, safe="/:;(),"))


def _split(text: str) -> tuple[str, str]:
    if _NUMISTA_NUMBER.fullmatch(text):
        return "numista", text
    if found := _from_address(text):
        return found
    if not (match := _KEY.fullmatch(re.sub(r"(?i)^urn:(?=isbn:)", "", text))):
        raise ValueError(
            "an external id is NAMESPACE:ID, such as wikidata:Q90, "
            "or a Wikidata, Numista, Nomisma, DOI or GitHub URL"
        )
    namespace = match[1].lower()
    found = _from_address(match[2])
    return found if found and found[0] == namespace else (namespace, match[2])


def _from_address(text: str) -> tuple[str, str] | None:
    address = re.sub(r"(?i)^(?:https?://)?(?:www\.)?|[?#].*", "", text).rstrip("/")
    for namespace, pattern in _ADDRESSES:
        if match := re.fullmatch(pattern, address, re.IGNORECASE):
            return namespace, unquote(match[1])
    return None


def _matching(pattern: str, text: str) -> str | None:
    match = re.fullmatch(pattern, text)
    return match[1] if match else None


def _number(text: str) -> str | None:
    return _matching(r"0*([1-9][0-9]{0,17})", text)


def _github(text: str) -> str | None:
    if text.isdecimal():
        return _number(text)
    handle = re.sub(r"(/.+?)(?:\.git)+$", r"\1", text.lower())
    return _matching(rf"({_REPOSITORY}|{_LOGIN})", handle)


def _isbn(text: str) -> str | None:
    digits = re.sub(r"[- ]", "", text.upper())
    if re.fullmatch(r"[0-9]{9}[0-9X]", digits):
        total = sum((10 - place) * "0123456789X".index(d) for place, d in enumerate(digits))
        return None if total % 11 else _with_check_digit("978" + digits[:9])
    if re.fullmatch(r"97[89][0-9]{10}", digits) and digits == _with_check_digit(digits[:12]):
        return digits
    return None


def _with_check_digit(twelve: str) -> str:
    total = sum(int(digit) * (3 if place % 2 else 1) for place, digit in enumerate(twelve))
    return f"{twelve}{-total % 10}"


# For each namespace: the id's normal form or None, and what to say when it has none.
_FORMS: dict[str, tuple[Callable[[str], str | None], str]] = {
    "wikidata": (
        lambda text: _matching(r"([QPL][1-9][0-9]*)", text.upper()),
        "a Wikidata id is a letter and a number, such as wikidata:Q90",
    ),
    "numista": (
        lambda text: _number(re.sub(r"(?i)^N ?#? ?", "", text)),
        "a Numista id is a type's number, such as numista:1492 or N#1492",
    ),
    "nomisma": (
        lambda text: _matching(r"([\w.()',-]+)", text),
        "a Nomisma id is the last part of its URL, such as nomisma:denarius",
    ),
    "doi": (
        lambda text: _matching(r"(10\.[0-9]+(?:\.[0-9]+)*/\S+)", text.lower()),
        "a DOI is 10., a registrant's number, a slash and a suffix, such as doi:10.1000/182",
    ),
    "isbn": (
        _isbn,
        "an ISBN has 10 or 13 digits, the last a correct check digit, such as isbn:9780306406157",
    ),
    "github": (
        _github,
        "a GitHub id is github:OWNER/REPO, github:LOGIN or a repository's number",
    ),
    "github-user": (
        _number,
        "a GitHub account's id is a number, such as github-user:9919; for a login use github:LOGIN",
    ),
}

ExternalKey = Annotated[ShortText, AfterValidator(external_key)]
