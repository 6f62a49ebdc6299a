"""What a failed call to a model server means, and how long to wait before the next."""

import math
import re
from dataclasses import dataclass
from email.utils import parsedate_to_datetime

from claimgraph.domain.times import as_utc, now

# Attempts at one prompt. Backing off through the rate-limited ones outlasts a per-minute limit.
MAX_ATTEMPTS = 4
MAX_RATE_LIMITED_ATTEMPTS = 8
FIRST_BACKOFF_SECONDS = 0.5
MAX_BACKOFF_SECONDS = 30
MAX_RETRY_AFTER_SECONDS = 120

# No status or code for this is shared by Anthropic, OpenAI, llama.cpp and vLLM, so match words.
_TOO_LONG = re.compile(
    r"(?:prompt|input) is too long|context[ _](?:length|size|window|limit)"
    r"|maximum model length|max_model_len",
    re.IGNORECASE,
)
_OUT_OF_CREDIT = re.compile(r"insufficient_quota|spend_limit_reached|credit balance")


@dataclass(eq=False)
class CallFailed(Exception):
    """A call that brought no reply. `status` is None if the server did not answer at all."""

    detail: str
    status: int | None = None
    retry_after: float | None = None
    timed_out: bool = False

    @property
    def too_long(self) -> bool:
        """Whether a shorter prompt could succeed."""
        return self.status == 413 or (
            self.status in (400, 422, 500) and bool(_TOO_LONG.search(self.detail))
        )

    @property
    def out_of_credit(self) -> bool:
        return self.status == 402 or bool(_OUT_OF_CREDIT.search(self.detail))

    @property
    def attempts(self) -> int:
        """How often a prompt that fails in this way is worth sending."""
        if self.timed_out or self.out_of_credit or self.wait_is_too_long:
            return 1
        if self.status in (429, 529):  # 529 is Anthropic's "overloaded".
            return MAX_RATE_LIMITED_ATTEMPTS
        if self.status is None or self.status in (408, 409) or self.status >= 500:
            return MAX_ATTEMPTS
        return 1

    @property
    def wait_is_too_long(self) -> bool:
        return (self.retry_after or 0) > MAX_RETRY_AFTER_SECONDS

    def delay(self, attempt: int) -> float:
        """Seconds to wait after the given attempt, counted from 1."""
        if self.retry_after is not None:
            return self.retry_after
        return min(FIRST_BACKOFF_SECONDS * 2.0 ** (attempt - 1), MAX_BACKOFF_SECONDS)


def read_retry_after(header: str) -> float | None:
    """The seconds that a Retry-After header asks for, as a number or a date; None if neither."""
    try:
        seconds = float(header)
    except ValueError:
        try:
            seconds = (as_utc(parsedate_to_datetime(header)) - now()).total_seconds()
        except (ValueError, OverflowError):
            return None
    return max(seconds, 0) if math.isfinite(seconds) else None
