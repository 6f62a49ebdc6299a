"""The one view that every read goes through: who reads, as of when, trusting what."""

from dataclasses import dataclass
from datetime import datetime
from typing import Self

from pydantic import Field, model_validator

from claimgraph.domain.base import Model, Probability, ShortText
from claimgraph.domain.embedding import EmbeddingProfile
from claimgraph.domain.times import Instant, span_of
from claimgraph.domain.trust import TrustPolicy


class Period(Model):
    """From `start` up to, but not including, `end`."""

    start: Instant = Field(description="Its first instant.")
    end: Instant = Field(description="The first instant after it.")

    @model_validator(mode="before")
    @classmethod
    def _read(cls, given: object) -> object:
        if not isinstance(given, str):
            return given
        first, dots, last = given.partition("..")
        return {"start": span_of(first)[0], "end": span_of(last if dots else first)[1]}

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.end <= self.start:
            raise ValueError("a period must end after it starts")
        return self


class View(Model):
    """How a caller asks to see the store."""

    as_of: Instant | None = Field(None, description="What the store believed at this instant.")
    on: Instant | None = Field(
        None, description="What the claims say held in the world at this instant."
    )
    during: Period | None = Field(
        None, description="What the claims say held in the world at any time in this period."
    )
    lenses: tuple[ShortText, ...] | None = Field(
        None, description="Lenses to use in place of the adopted ones."
    )
    min_confidence: Probability | None = Field(
        None, description="Leave out claims whose effective confidence is lower."
    )

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.on and self.during:
            raise ValueError("give either `on` or `during`")
        return self


class Head(Model):
    """The store as its latest write left it."""

    seq: int
    at: datetime
    format_version: int
    # Every visibility label in use.
    labels: tuple[str, ...]
    # None while the store is being moved to another embedding model.
    profile: EmbeddingProfile | None


@dataclass(frozen=True, slots=True)
class Vantage:
    """A view, fixed for one reader at one instant, so that several statements see one state."""

    # Writes stamped later than this are not seen.
    at: datetime
    # When claims expire and decay is measured: the as-of instant, or the present.
    now: datetime
    on: datetime | None
    labels: tuple[str, ...]
    min_confidence: float
    trust: TrustPolicy
    profile: EmbeddingProfile | None
    # If the view is of a period that starts at `on`, its last instant.
    on_through: datetime | None = None
