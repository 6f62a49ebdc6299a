"""The contract between the platform and an extractor."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Protocol

from claimgraph.domain.claims import Claim, Topic
from claimgraph.domain.documents import Chunk, Markup
from claimgraph.domain.language_model import Usage


@dataclass(frozen=True, slots=True)
class Passage:
    """One chunk, with what an extractor needs to know about its document."""

    chunk: Chunk
    markup: Markup
    title: str | None = None
    topic: Topic | None = None
    # The date that the source or the user states. A file's modification time is never given:
    # it says nothing of what "yesterday" meant.
    published_at: datetime | None = None
    # Subjects already known whose names occur in the chunk: `name_key` to a stored spelling.
    known_names: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Candidate:
    """A claim and the words that support it. The platform checks the quote against the chunk."""

    claim: Claim
    quote: str
    # Where in the chunk to start looking for the quote, if the extractor knows.
    offset: int = 0
    # Who wrote the quote and when, if that differs within the document, as in a thread.
    author_id: str | None = None
    published_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class Rejection:
    """Something offered as a claim that was not stored, and why."""

    content: str
    reason: str


@dataclass(frozen=True, slots=True)
class Extraction:
    candidates: tuple[Candidate, ...]
    rejections: tuple[Rejection, ...] = ()


class Extractor(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def version(self) -> str: ...

    @property
    def model(self) -> str | None:
        """The `provider:model` that it calls, if any."""

    def estimate(self, passage: Passage) -> Usage:
        """The calls and tokens that extracting `passage` is expected to take."""

    async def extract(self, passage: Passage) -> Extraction:
        """All claims of the passage, or `ExtractionFailed`: never a part of them."""
