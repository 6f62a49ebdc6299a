"""Tell an answer from a failure, whatever status the failure came with."""

import json
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

from requests import Response

from claimgraph.domain.times import as_utc
from claimgraph.web.failures import NoAnswer

ABSENT = (404, 410)
PAUSE_AFTER_FAULT = 0.3
_PAUSE_AFTER_LIMIT = 1.0


def check(response: Response, wants_json: bool) -> None:
    """Raise `NoAnswer` unless the reply is an answer, or says that there is no such thing."""
    status = response.status_code
    if status in ABSENT:
        return
    is_json = wants_json or "json" in response.headers.get("Content-Type", "")
    body = _parsed(response) if is_json else None
    wait = _wait_asked(response.headers)
    if not 200 <= status < 300:
        if wait is None and (status == 429 or status >= 500):
            wait = _PAUSE_AFTER_LIMIT if status == 429 else PAUSE_AFTER_FAULT
        said = _words(body)
        raise NoAnswer(f"HTTP {status} ({said})" if said else f"HTTP {status}", wait)
    if wants_json and body is None:
        raise NoAnswer("the reply is not JSON")
    if isinstance(body, dict):
        error = body.get("error") or body.get("errors") or body.get("error_message")
        if error:
            raise NoAnswer(f"it reports an error ({_words(error) or error})", wait, error)


def _parsed(response: Response) -> Any:
    try:
        return json.loads(response.content)
    except (ValueError, RecursionError):
        return None


def _words(error: Any) -> str:
    fields = ("code", "info", "message", "error_message") if isinstance(error, dict) else ()
    return ": ".join(str(error[field]) for field in fields if field in error)


def _wait_asked(headers: Mapping[str, str]) -> float | None:
    with suppress(ValueError, OverflowError):
        if after := headers.get("Retry-After", "").strip():
            if after.replace(".", "", 1).isdecimal():
                return float(after)
            return max(0, as_utc(parsedate_to_datetime(after)).timestamp() - time.time())
        if headers.get("X-RateLimit-Remaining") == "0":
            return max(0, int(headers.get("X-RateLimit-Reset", "")) - time.time())
    return None
