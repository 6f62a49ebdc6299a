"""The one view that every read goes through: who reads, as of when, trusting what."""

from dataclasses import dataclass
from datetime import datetime

from pydantic import Field

from claimgraph.domain.base import Model, Probability, ShortText
from claimgraph.domain.embedding import EmbeddingProfile
from claimgraph.domain.times import Instant
from claimgraph.domain.trust import TrustPolicy


class View(Model):
    """How a caller asks to see the store."""

    as_of: Instant | None = Field(None, description="What the store believed at this instant.")
    on: Instant | None = Field(
        None, description="What the claims say held in the world at this instant."
    )
    lenses: tuple[ShortText, ...] | None = Field(
        None, description="Lenses to use in place of the adopted ones."
    )
    min_confidence: Probability | None = Field(
        None, description="Leave out claims whose effective confidence is lower."
    )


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
