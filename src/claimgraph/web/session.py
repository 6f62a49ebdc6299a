"""Send a request within limits of time and size, and keep the good replies."""

import sqlite3
import threading
import time
import zlib
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from http.cookiejar import DefaultCookiePolicy
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

import requests
import urllib3
from requests.adapters import HTTPAdapter
from requests_cache import CachedSession, SerializerPipeline, Stage, pickle_serializer
from requests_cache.backends.sqlite import SQLiteCache

from claimgraph.domain.urls import without_login
from claimgraph.web import replies
from claimgraph.web.failures import NoAnswer, public_headers
from claimgraph.web.pacing import LONGEST_WAIT, Pacer

# For one request with all its retries and redirects, and for one silence within it.
TOTAL_SECONDS = 20.0
SILENT_SECONDS = 10.0
MAX_BYTES = 32 * 2**20
MAX_ATTEMPTS = 3
MAX_REDIRECTS = 5
FRESH_FOR = timedelta(days=1)
# A reply that is no longer fresh still serves offline.
KEPT_FOR = timedelta(days=30)


def _inflate(stored: bytes) -> bytes:
    try:
        return zlib.decompress(stored)
    except zlib.error as error:
        raise ValueError(error) from None  # The cache takes this for a miss.


# Ten Wikidata items run to megabytes, and shrink several times over.
_COMPRESSED = SerializerPipeline(
    [*pickle_serializer.stages, Stage(dumps=zlib.compress, loads=_inflate)],
    name="compressed",
    is_binary=True,
)


class _BoundedAdapter(HTTPAdapter):
    """Reads each body itself, a redirect's too, as requests would read it without end."""

    def build_response(self, req: requests.PreparedRequest, resp: Any) -> requests.Response:
        response = super().build_response(req, resp)
        deadline = time.monotonic() + TOTAL_SECONDS
        body = bytearray()
        with resp:
            while piece := resp.read1(2**16, decode_content=True):
                body += piece
                if len(body) > MAX_BYTES:
                    raise NoAnswer(f"the reply is over the limit of {MAX_BYTES:,} bytes")
                if time.monotonic() > deadline:
                    raise requests.Timeout
        response._content = bytes(body)
        response._content_consumed = True
        return response


class Session:
    """The cache is read and written by hand, so that a reply is judged before it is stored."""

    def __init__(self, folder: Path, user_agent: str, pacer: Pacer) -> None:
        self._pacer = pacer
        self._stored = False
        options: dict[str, Any] = {"match_headers": ["Accept"], "disabled": True}
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            path = folder / "replies.sqlite"
            self._http = CachedSession(path, serializer=_COMPRESSED, wal=True, **options)
        except (OSError, sqlite3.Error):
            # A cache that cannot be opened costs calls, and is no reason to fail.
            self._http = CachedSession(backend="memory", **options)
        self._http.headers["User-Agent"] = user_agent
        self._http.cookies.set_policy(DefaultCookiePolicy(allowed_domains=[]))
        for scheme in ("http://", "https://"):
            self._http.mount(scheme, _BoundedAdapter())

    def recall(self, url: str, headers: Mapping[str, str], stale: bool) -> requests.Response | None:
        with suppress(sqlite3.Error):
            found = self._http.cache.get_response(self._key(url, headers))
            if found is not None and (stale or datetime.now(UTC) - found.created_at < FRESH_FOR):
                return found
        return None

    def keep(self, url: str, headers: Mapping[str, str], response: requests.Response) -> None:
        response.url = without_login(response.url)
        response.request = _public_request(response.url, headers)
        response.headers.pop("Set-Cookie", None)
        response.raw.headers.pop("Set-Cookie", None)
        response.cookies.clear()
        with suppress(sqlite3.Error):
            expires = datetime.now(UTC) + KEPT_FOR
            self._http.cache.save_response(response, self._key(url, headers), expires)
            self._stored = True

    def ask(self, url: str, headers: Mapping[str, str], wants_json: bool) -> requests.Response:
        """An answer or a 404, after the retries that are worth making; otherwise `NoAnswer`."""
        deadline = time.monotonic() + TOTAL_SECONDS
        attempts = 0
        while True:
            attempts += 1
            try:
                response = self._follow(url, headers, deadline)
                replies.check(response, wants_json)
                return response
            except NoAnswer as failure:
                if (wait := failure.retry_in) is None:
                    raise
                self._pacer.pause(url, wait)
                if wait > min(LONGEST_WAIT, deadline - time.monotonic()):
                    raise NoAnswer(f"{failure}; try again in {wait:.0f} seconds") from None
                if attempts == MAX_ATTEMPTS:
                    raise

    def close(self) -> None:
        if self._stored and isinstance(self._http.cache, SQLiteCache):
            with suppress(sqlite3.Error):
                self._http.cache.delete(expired=True, vacuum=False)
        self._http.close()  # type: ignore[no-untyped-call]

    def _key(self, url: str, headers: Mapping[str, str]) -> str:
        return self._http.cache.create_key(_public_request(url, headers))

    def _follow(self, url: str, headers: Mapping[str, str], deadline: float) -> requests.Response:
        for _ in range(MAX_REDIRECTS + 1):
            self._pacer.take_turn(url, deadline)
            response = self._send(url, headers, deadline)
            if not response.is_redirect:
                return response
            target = urljoin(url, response.headers["Location"])
            # requests would drop Authorization alone, and pass an API key on to the other host.
            if self._http.should_strip_auth(url, target):
                headers = public_headers(headers)
            url = target
        raise NoAnswer(f"it redirects more than {MAX_REDIRECTS} times")

    def _send(self, url: str, headers: Mapping[str, str], deadline: float) -> requests.Response:
        outcome: Future[requests.Response] = Future()

        def send() -> None:
            try:
                outcome.set_result(
                    self._http.get(
                        url, headers=headers, timeout=SILENT_SECONDS, allow_redirects=False
                    )
                )
            except Exception as error:
                outcome.set_exception(error)

        # A socket's time-out ends neither a name look-up nor headers that arrive in drips.
        threading.Thread(target=send, daemon=True).start()
        try:
            return outcome.result(deadline - time.monotonic())
        except (TimeoutError, requests.Timeout, urllib3.exceptions.TimeoutError):
            raise NoAnswer("it timed out") from None
        except requests.exceptions.SSLError:
            raise NoAnswer("the secure connection failed; check its certificate") from None
        except (requests.ConnectionError, urllib3.exceptions.HTTPError):
            raise NoAnswer("the connection failed", replies.PAUSE_AFTER_FAULT) from None


def full_url(url: str, params: Mapping[str, Any] | None) -> str:
    return str(requests.Request("GET", url, params=params).prepare().url)


def _public_request(url: str, headers: Mapping[str, str]) -> requests.PreparedRequest:
    return requests.Request("GET", without_login(url), public_headers(headers)).prepare()
