"""How trust rules name URLs: by host, or by a pattern."""

import re
from typing import Annotated

from pydantic import AfterValidator

from claimgraph.domain.base import ShortText

_ESCAPE = r"\\[dDwWsS!-/:-@\[-`{-~]"
_CLASS = rf"\[\^?(?:{_ESCAPE}|[^\\\[\]&])+\]"
_REPEAT = r"(?:[*+?]|\{\d{1,3}(?:,\d{0,3})?\})\??"
_ATOM = rf"(?:{_ESCAPE}|{_CLASS}|[^\\\[\]{{}}()*+?|^$])"
# What Python and Neo4j read alike. A group cannot repeat, as that can take for ever to fail.
_PORTABLE = re.compile(rf"(?:\(\?i\))?(?:{_ATOM}(?:{_REPEAT})?|\((?:\?:)?|\)\??|\\b|[|^$])+")
_OPEN_ENDED = re.compile(r"[*+]|,\d*\}|\)\?")
_MOST_OPEN_ENDED = 3


def _check_pattern(pattern: str) -> str:
    if not _PORTABLE.fullmatch(pattern):
        raise ValueError(
            "expected a regular expression that repeats no group and has no look-around"
        )
    try:
        re.compile(pattern, re.ASCII)
    except (re.error, ValueError) as error:
        raise ValueError(f"not a regular expression: {error}") from None
    if len(_OPEN_ENDED.findall(re.sub(f"{_ESCAPE}|{_CLASS}", "x", pattern))) > _MOST_OPEN_ENDED:
        raise ValueError(f"a URL pattern can have at most {_MOST_OPEN_ENDED} repeats")
    return pattern


def _check_host(text: str) -> str:
    host = text.lower().removeprefix("*.").rstrip("/")
    host = host.removeprefix("https://").removeprefix("http://")
    if not re.fullmatch(r"[\w-]+(\.[\w-]+)*", host):
        raise ValueError("expected a host such as example.com; a path needs a URL pattern")
    return host


UrlPattern = Annotated[ShortText, AfterValidator(_check_pattern)]
Host = Annotated[ShortText, AfterValidator(_check_host)]


def matches(pattern: str, uri: str | None) -> bool:
    return uri is not None and re.search(pattern, uri, re.ASCII | re.DOTALL) is not None


def host_of(uri: str | None) -> str:
    """Cut as the Cypher fragment cuts it, so that the two agree on malformed URIs too."""
    authority = re.split(r"[/?#]", (uri or "").lower().partition("://")[2])[0]
    return authority.rpartition("@")[2].partition(":")[0]


def enclosing(host: str) -> list[str]:
    """The host and the domains that it is in, narrowest first."""
    parts = host.split(".")
    return [".".join(parts[start:]) for start in range(len(parts))]
