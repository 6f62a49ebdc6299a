"""What every language model behind an HTTP API shares: slots, retries, usage and errors."""

import asyncio
import json
import re
import time
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, ClassVar
from urllib.parse import unquote

from claimgraph.domain.errors import ModelUnavailable
from claimgraph.domain.language_model import Prompt, Reply, Stop, Usage
from claimgraph.providers.retries import MAX_RETRY_AFTER_SECONDS, CallFailed, read_retry_after

if TYPE_CHECKING:
    import httpx2

_MAX_DETAIL_CHARS = 300


class RemoteModel(ABC):
    """A `LanguageModel`, given one way to send a prompt and one to read the answer.

    The SDKs' own retries are off: each call would wait alone, and for as long as it is told.
    """

    provider: ClassVar[str]
    # The variables that a hint tells the user to check.
    key_variable: ClassVar[str]
    url_variable: ClassVar[str]
    url_advice: ClassVar[str] = ""

    def __init__(self, url: str, model: str, api_key: str | None, concurrency: int) -> None:
        self._url = url
        self._model = model
        self._key = (api_key or "").strip()
        self._slots = asyncio.Semaphore(concurrency)
        self._usage = Usage()
        self._paused_until = 0.0

    @property
    def name(self) -> str:
        return f"{self.provider}:{self._model}"

    @property
    def host(self) -> str:
        return re.split(r"[/?#]", self._url.partition("://")[2].rpartition("@")[2])[0]

    @property
    def usage(self) -> Usage:
        return self._usage

    async def complete(self, prompt: Prompt) -> Reply:
        self._check_settings()
        async with self._slots:
            body = await self._send_until_answered(prompt)
        if body is None:
            return Reply("", Stop.CUT_OFF)
        self._usage += Usage(calls=1)
        try:
            reply, tokens = self._read(json.loads(body), prompt)
        except (ValueError, RecursionError):
            raise ModelUnavailable(
                f"{self.host} did not answer as a model server does: "
                f"{self._excerpt(body.decode(errors='replace')) or 'the body was empty'}.",
                f"Check {self.url_variable}.{self.url_advice}",
            ) from None
        self._usage += tokens
        if reply.stop is Stop.DONE and not reply.text.strip():
            return Reply("", Stop.MALFORMED)
        return reply

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def _send(self, prompt: Prompt) -> bytes:
        """Make one call and return the body of its answer, or raise `CallFailed`."""

    @abstractmethod
    def _read(self, body: object, prompt: Prompt) -> tuple[Reply, Usage]:
        """The reply and its tokens, or `ValueError` if the body is not of this protocol."""

    def _check_settings(self) -> None:
        # The HTTP client would refuse these too, but with the secret in its message.
        import httpx2

        if not (self._key.isascii() and self._key.isprintable()):
            raise ModelUnavailable(
                f"{self.key_variable} holds characters that no key has.", "Copy the key again."
            )
        try:
            url = httpx2.URL(self._url)
            valid = bool(url.host) and (url.port or 0) in range(2**16)
        except (httpx2.InvalidURL, UnicodeError):
            valid = False
        if not valid:
            raise ModelUnavailable(f"{self.url_variable} is not a valid URL.")

    async def _send_until_answered(self, prompt: Prompt) -> bytes | None:
        """The body of the answer, or None if the prompt is too long for the model."""
        attempt = 0
        answered = self._usage.calls
        while True:
            while (pause := self._paused_until - time.monotonic()) > 0:
                await asyncio.sleep(pause)
            try:
                return await self._send(prompt)
            except CallFailed as failure:
                if failure.too_long:
                    return None
                if failure.status == 429 and self._usage.calls > answered:
                    # Other calls are getting through, so this one has only been unlucky.
                    attempt, answered = 0, self._usage.calls
                attempt += 1
                if attempt >= failure.attempts:
                    raise self._explain(failure, attempt) from None
                # A limit or an outage concerns every call, so all of them wait.
                resume = time.monotonic() + failure.delay(attempt)
                self._paused_until = max(self._paused_until, resume)

    def _explain(self, failure: CallFailed, attempts: int) -> ModelUnavailable:
        if failure.timed_out:
            return ModelUnavailable(
                f"{self.name} at {self.host} did not answer in time.",
                "Lower CLAIMGRAPH_LLM_CONCURRENCY, or use a faster model.",
            )
        what = f"answered HTTP {failure.status}" if failure.status else "cannot be reached"
        tries = f" ({attempts} attempts)" if attempts > 1 else ""
        detail = self._excerpt(_message_in(failure.detail)) or "no reason given"
        return ModelUnavailable(
            f"{self.name} at {self.host} {what}{tries}: {detail}.", self._hint(failure)
        )

    def _hint(self, failure: CallFailed) -> str:
        if failure.out_of_credit:
            return "Check the account's credit and spending limit."
        if failure.wait_is_too_long:
            return (
                f"It asks for a wait of {failure.retry_after:,.0f} seconds, and the limit is "
                f"{MAX_RETRY_AFTER_SECONDS}. Run the command again later."
            )
        match failure.status:
            case None:
                return f"Check the connection, {self.url_variable} and that the server is running."
            case 401 | 403:
                return f"Check {self.key_variable}."
            case 404 | 405:
                return f"Check CLAIMGRAPH_LLM_MODEL and {self.url_variable}.{self.url_advice}"
            case 429:
                return "Lower CLAIMGRAPH_LLM_CONCURRENCY, or run the command again later."
            case status if status >= 500:
                return "Run the command again later."
            case _:
                return "Check that CLAIMGRAPH_LLM_MODEL names a chat model with structured output."

    def _excerpt(self, text: str) -> str:
        """A server's words on one short line, without the secrets that some servers echo."""
        password = self._url.partition("://")[2].rpartition("@")[0].partition(":")[2]
        for secret in filter(None, (self._key, password, unquote(password))):
            text = text.replace(secret, "***")
        line = " ".join(text.split())[:_MAX_DETAIL_CHARS]
        return "".join(filter(str.isprintable, line)).rstrip(".")


def rejected(response: "httpx2.Response") -> CallFailed:
    """The failure that an HTTP error stands for."""
    retry_after = read_retry_after(response.headers.get("Retry-After", ""))
    return CallFailed(response.text, response.status_code, retry_after)


def unanswered(error: Exception) -> CallFailed:
    """The failure that an SDK's connection error stands for."""
    import httpx2

    cause = error.__cause__ or error
    timed_out = isinstance(cause, httpx2.ReadTimeout)
    return CallFailed(str(cause) or type(cause).__name__, timed_out=timed_out)


def _message_in(body: str) -> str:
    try:
        parsed = json.loads(body)
    except (ValueError, RecursionError):
        return body
    match parsed:
        case {"error": {"message": str(text)}} | {"error": str(text)} | {"message": str(text)}:
            return text
        case _:
            return body
