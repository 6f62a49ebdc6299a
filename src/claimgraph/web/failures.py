"""The ways in which a look-up fails, worded so that no secret is in them."""

import re
from collections.abc import Mapping
from typing import Any

from claimgraph.domain.errors import AuthorityUnavailable
from claimgraph.domain.urls import without_login

_MAX_CAUSE_CHARS = 300
_PUBLIC_HEADERS = frozenset({"accept", "accept-language", "user-agent", "x-github-api-version"})


class CallsSpent(AuthorityUnavailable):
    """The calls that `Web.limited` allows have all been made."""


class ErrorReply(AuthorityUnavailable):
    """The server answered 200 with an error, which is kept for callers that know its codes."""

    def __init__(self, message: str, error: Any) -> None:
        super().__init__(message)
        self.error = error


class NoAnswer(Exception):
    """Why one attempt failed. With `retry_in`, another may work after that many seconds."""

    def __init__(self, cause: str, retry_in: float | None = None, error: Any = None) -> None:
        super().__init__(cause)
        self.retry_in = retry_in
        self.error = error

    def reported(self, url: str, headers: Mapping[str, str]) -> AuthorityUnavailable:
        """The error for the user. A server may echo a key, so each is blanked out."""
        cause = str(self)
        for name in headers.keys() - public_headers(headers).keys():
            for secret in headers[name].split()[-1:]:
                cause = cause.replace(secret, "…")
        cause = "".join(filter(str.isprintable, " ".join(cause.split())))[:_MAX_CAUSE_CHARS]
        host = re.split(r"[/?#]", without_login(url).partition("://")[2])[0]
        message = f"No answer from {host or 'the catalogue'}: {cause.rstrip('.')}."
        return ErrorReply(message, self.error) if self.error else AuthorityUnavailable(message)


def public_headers(headers: Mapping[str, str]) -> dict[str, str]:
    """Those known to hold no secret. Any other may be a plugin's key."""
    return {name: value for name, value in headers.items() if name.lower() in _PUBLIC_HEADERS}
