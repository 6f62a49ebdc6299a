"""Download one URL, within limits of size and time."""

import asyncio
import re
import socket
from dataclasses import dataclass, field
from datetime import datetime
from email.utils import format_datetime, parsedate_to_datetime
from http import HTTPStatus
from ipaddress import ip_address
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from claimgraph.domain import limits
from claimgraph.domain.corpus import Signal
from claimgraph.domain.errors import UnreadableSource
from claimgraph.domain.times import as_utc
from claimgraph.domain.urls import without_login

if TYPE_CHECKING:
    import httpx2

MAX_REDIRECTS = 10
_MAX_SHOWN_CHARS = 200
# The parameters in which signed and shared links carry their secret.
_SECRET_PARAMETER = re.compile(
    r"[?&;](?:[\w.-]*(?:token|key|secret|signature|credential|password)|sig|auth|pwd|jwt)=", re.I
)


@dataclass(frozen=True, slots=True)
class Fetched:
    data: bytes
    # Where the redirects ended, without any user name or password.
    url: str
    # The whole Content-Type header, with its charset.
    media_type: str | None
    etag: str | None
    last_modified: datetime | None
    # Each URL that was asked on the way, as it was asked.
    route: tuple[str, ...] = field(default=(), compare=False, repr=False)


class _Refused(Exception):
    """The reason to give up on a URL."""


class NotModified(Exception):
    """The source's signal shows that it is as it was, so its content was not read."""


async def fetch(url: str, seen: Signal | None = None) -> Fetched:
    """The body and headers of an http or https URL, or `UnreadableSource` naming the cause.

    With `seen`, the request is conditional, and a 304 raises `NotModified`.
    """
    from importlib.metadata import version

    import httpx2

    headers = {"User-Agent": f"claimgraph/{version('claimgraph')}"}
    if seen and seen.etag and seen.etag.isascii():
        headers["If-None-Match"] = seen.etag
    if seen and seen.last_modified:
        headers["If-Modified-Since"] = format_datetime(seen.last_modified, usegmt=True)
    try:
        if len(url) > limits.MAX_URI_CHARS:
            raise _Refused(f"a URL may have at most {limits.MAX_URI_CHARS:,} characters")
        # One deadline for everything: a timeout per read never ends a server that drips.
        async with (
            asyncio.timeout(limits.MAX_FETCH_SECONDS),
            httpx2.AsyncClient(headers=headers, timeout=None) as client,
        ):
            return await _follow(client, client.build_request("GET", url.strip()))
    except _Refused as refusal:
        cause = str(refusal)
    except TimeoutError:
        cause = f"it took longer than the limit of {limits.MAX_FETCH_SECONDS} seconds"
    except (httpx2.InvalidURL, UnicodeError):
        cause = "it is not a valid URL"  # The library's own words may quote a password.
    except httpx2.DecodingError:
        cause = "its compressed content is damaged"
    except httpx2.HTTPError as error:
        cause = f"the connection failed ({_one_line(str(error)) or type(error).__name__})"
    raise UnreadableSource(f"Cannot fetch {shown(url)}: {cause}.")


def shown(url: str) -> str:
    """A URL as a message may give it: short, with no credentials and no query to hold a token."""
    return _one_line(re.split(r"[?#]", without_login(url.strip(), wary=True))[0])


def has_credentials(url: str) -> bool:
    return without_login(url.strip()) != url.strip() or bool(_SECRET_PARAMETER.search(url))


def is_public_host(url: str) -> bool:
    """Whether all of the host's addresses are on the public internet. It blocks on DNS."""
    try:
        found = socket.getaddrinfo(urlsplit(url).hostname or "", None, type=socket.SOCK_STREAM)
        addresses = [ip_address(info[4][0]) for info in found]
    except (OSError, ValueError):
        return False
    return all((getattr(each, "ipv4_mapped", None) or each).is_global for each in addresses)


def _one_line(text: str) -> str:
    line = "".join(filter(str.isprintable, text))
    return line if len(line) <= _MAX_SHOWN_CHARS else line[:_MAX_SHOWN_CHARS] + "…"


async def _follow(client: "httpx2.AsyncClient", request: "httpx2.Request") -> Fetched:
    # The client could follow redirects itself, but it reads their bodies with no cap.
    route: list[str] = []
    for redirects in range(MAX_REDIRECTS + 1):
        if problem := _problem_with(request.url):
            target = f"it redirects to {shown(str(request.url))}, and " if redirects else ""
            raise _Refused(target + problem)
        route.append(str(request.url))
        response = await client.send(request, stream=True)
        try:
            if response.next_request is None:
                return await _read(response, route)
            request = response.next_request
        finally:
            await response.aclose()
    raise _Refused(f"it redirects more than the limit of {MAX_REDIRECTS} times")


def _problem_with(url: "httpx2.URL") -> str | None:
    if url.scheme not in ("http", "https"):
        return "only http and https URLs are fetched"
    if not url.host or (url.port or 0) not in range(2**16):
        return "it is not a valid URL"
    return None


async def _read(response: "httpx2.Response", route: list[str]) -> Fetched:
    is_conditional = any(name.startswith("if-") for name in response.request.headers)
    if is_conditional and response.status_code == HTTPStatus.NOT_MODIFIED:
        raise NotModified
    if not response.is_success:
        status = f"{response.status_code} {_one_line(response.reason_phrase)}"
        raise _Refused(f"the server answered HTTP {status.strip()}")
    too_large = _Refused(f"it is larger than the limit of {limits.MAX_FETCH_BYTES:,} bytes")
    declared = response.headers.get("Content-Length", "")
    if declared.isdecimal() and int(declared) > limits.MAX_FETCH_BYTES:
        raise too_large
    data = bytearray()
    async for piece in response.aiter_bytes():
        data += piece
        if len(data) > limits.MAX_FETCH_BYTES:
            raise too_large
    return Fetched(
        data=bytes(data),
        url=str(response.url.copy_with(userinfo=b"")),
        media_type=response.headers.get("Content-Type"),
        etag=response.headers.get("ETag"),
        last_modified=_read_date(response.headers.get("Last-Modified", "")),
        route=tuple(route),
    )


def _read_date(header: str) -> datetime | None:
    try:
        return as_utc(parsedate_to_datetime(header))
    except (ValueError, OverflowError):
        return None
