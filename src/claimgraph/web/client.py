"""What adapters call. Every command builds a `Web`, so nothing is loaded until it is used."""

import json
import threading
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, urlsplit

from claimgraph.web.failures import NoAnswer
from claimgraph.web.pacing import Pacer

if TYPE_CHECKING:
    from requests import Response

    from claimgraph.web.session import Session


class Web:
    """Blocking GET requests, safe to make from several threads.

    Anything but an answer or a 404 raises `AuthorityUnavailable`, and is not cached.
    """

    def __init__(self, folder: Path, contact: str | None, offline: bool) -> None:
        self._folder = folder
        self._contact = contact
        self._offline = offline
        self._pacer = Pacer()
        self._lock = threading.Lock()
        self._session: Session | None = None

    @property
    def calls(self) -> int:
        """Requests that left, retries and redirects included. Cache hits are not counted."""
        return self._pacer.calls

    def limited(self, max_calls: int | None) -> AbstractContextManager[None]:
        """Within the block, a request past `max_calls`, from any thread, raises `CallsSpent`."""
        return nullcontext() if max_calls is None else self._pacer.limited(max_calls)

    def get_json(
        self,
        url: str,
        params: Mapping[str, Any] | None = None,
        headers: Mapping[str, str] | None = None,
        cache: bool = True,
    ) -> Any | None:
        """The parsed reply, or None for a 404 or 410."""
        headers = {"Accept": "application/json", **(headers or {})}
        response = self._get(url, params, headers, cache, wants_json=True)
        return None if response is None else json.loads(response.content)

    def get(
        self,
        url: str,
        params: Mapping[str, Any] | None = None,
        headers: Mapping[str, str] | None = None,
        cache: bool = True,
    ) -> "Response | None":
        """The reply, or None for a 404 or 410. It is sure to be JSON if `Accept` asks for that."""
        headers = headers or {}
        return self._get(url, params, headers, cache, "json" in headers.get("Accept", ""))

    def close(self) -> None:
        with self._lock:
            if self._session:
                self._session.close()
            self._session = None

    def _get(
        self,
        url: str,
        params: Mapping[str, Any] | None,
        headers: Mapping[str, str],
        cache: bool,
        wants_json: bool,
    ) -> "Response | None":
        from claimgraph.web.replies import ABSENT
        from claimgraph.web.session import full_url

        session = self._open()
        try:
            address = full_url(url, params)
            cache = cache and not _is_numista(address, headers)
            if cache and (kept := session.recall(address, headers, self._offline)) is not None:
                return kept
            if self._offline:
                raise NoAnswer("CLAIMGRAPH_OFFLINE is set, and the reply is not in the cache")
            response = session.ask(address, headers, wants_json)
        except NoAnswer as failure:
            raise failure.reported(url, headers) from None
        except (ValueError, OSError) as error:
            # The library's own words would quote the URL or the header that it refuses.
            cause = f"the request could not be made ({type(error).__name__})"
            raise NoAnswer(cause).reported(url, headers) from None
        if response.status_code in ABSENT:
            return None
        if cache:
            session.keep(address, headers, response)
        return response

    def _open(self) -> "Session":
        from importlib.metadata import version

        from claimgraph.web.session import Session

        with self._lock:
            if self._session is None:
                agent = f"claimgraph/{version('claimgraph')}"
                if self._contact:
                    agent += f" ({quote(self._contact, safe=' @:/+~?=&,;<>#%')})"
                self._session = Session(self._folder, agent, self._pacer)
            return self._session


def _is_numista(url: str, headers: Mapping[str, str]) -> bool:
    """Its terms do not let catalogue data be stored, whichever caller asks for it."""
    keyed = any(name.lower() == "numista-api-key" for name in headers)
    return keyed or f".{urlsplit(url).hostname}".endswith(".numista.com")
