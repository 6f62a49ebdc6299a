"""What the platform asks of a language model, whoever provides it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Protocol

from claimgraph.domain.base import Model


@dataclass(frozen=True, slots=True)
class Prompt:
    """`instructions` are ours and the same in every call, so they can be cached. `data` is not."""

    instructions: str
    data: str
    max_tokens: int
    # A JSON Schema that the reply must follow; without one the reply is prose.
    schema: Mapping[str, Any] | None = None


class Stop(StrEnum):
    """Why a reply ended. Only a DONE reply may be used."""

    DONE = "done"
    CUT_OFF = "cut off"
    REFUSED = "refused"
    MALFORMED = "malformed"


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    stop: Stop


class Usage(Model):
    """Calls and tokens. `input_tokens` includes the cached ones."""

    calls: int = 0
    input_tokens: int = 0
    cached_tokens: int = 0
    output_tokens: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(**{field: count + getattr(other, field) for field, count in self})

    def __sub__(self, other: "Usage") -> "Usage":
        return Usage(**{field: count - getattr(other, field) for field, count in self})


class LanguageModel(Protocol):
    @property
    def name(self) -> str:
        """`provider:model`, as recorded on the claims that it makes."""

    @property
    def host(self) -> str:
        """Where prompts are sent, for telling the user."""

    @property
    def usage(self) -> Usage:
        """Everything spent so far, unusable replies included."""

    async def complete(self, prompt: Prompt) -> Reply:
        """Wait for a free slot, call the model and retry as it asks.

        Raises `ModelUnavailable` when no further call can be expected to work.
        """

    async def close(self) -> None: ...
