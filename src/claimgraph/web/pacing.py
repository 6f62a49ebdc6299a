"""When a request may leave: rate limits, a server's wish for a pause, and the call budget."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from claimgraph.web.failures import CallsSpent, NoAnswer

# Seconds between requests. A server of one's own is not listed, and so not slowed.
PUBLIC_SPACING = {
    "www.wikidata.org": 0.35,
    "wikidata.org": 0.35,
    "api.numista.com": 0.5,
    "api.github.com": 0.2,
    "gist.githubusercontent.com": 0.2,
    "nomisma.org": 0.5,
}
LONGEST_WAIT = 10.0


class Pacer:
    """Counts the requests of all threads, and gives each its turn."""

    def __init__(self) -> None:
        self.calls = 0
        self._lock = threading.Lock()
        self._next_turn: dict[tuple[str, bool], float] = {}
        self._budgets: list[tuple[int, int]] = []

    @contextmanager
    def limited(self, max_calls: int) -> Iterator[None]:
        with self._lock:
            budget = (self.calls + max_calls, max_calls)
            self._budgets.append(budget)
        try:
            yield
        finally:
            with self._lock:
                self._budgets.remove(budget)

    def take_turn(self, url: str, deadline: float) -> None:
        """Wait until the request may leave and count it, or refuse if that is too far off."""
        with self._lock:
            for ceiling, allowed in self._budgets:
                if self.calls >= ceiling:
                    raise CallsSpent(f"The limit on calls, {allowed}, has been reached.")
            now = time.monotonic()
            turn = max(now, self._next_turn.get(_quota(url), now))
            if turn > min(now + LONGEST_WAIT, deadline):
                raise NoAnswer(f"its rate limit allows no call for {turn - now:.0f} seconds")
            spacing = PUBLIC_SPACING.get(urlsplit(url).hostname or "", 0)
            self._next_turn[_quota(url)] = turn + spacing
            self.calls += 1
        time.sleep(turn - now)

    def pause(self, url: str, seconds: float) -> None:
        """Hold back every request that shares this one's quota."""
        with self._lock:
            until = time.monotonic() + seconds
            self._next_turn[_quota(url)] = max(until, self._next_turn.get(_quota(url), until))


def _quota(url: str) -> tuple[str, bool]:
    # GitHub counts searches apart from other calls.
    parts = urlsplit(url)
    return parts.netloc, "/search/" in parts.path
