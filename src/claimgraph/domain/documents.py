"""A source as text, and the pieces that extractors read."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum

from claimgraph.domain.base import Model
from claimgraph.domain.claims import Topic
from claimgraph.domain.times import Instant


class Markup(StrEnum):
    """How a document's text marks its structure."""

    MARKDOWN = "markdown"
    PLAIN = "plain"
    # Hard-wrapped lines, with a form feed between pages.
    PAGES = "pages"
    # A catalogue's records and their prose, as `record_text` writes them.
    RECORDS = "records"


class Document(Model):
    """What reading a source's bytes gives. Quote offsets count characters of `text`."""

    text: str
    markup: Markup
    source_type: str
    title: str | None = None
    # What the document as a whole is about, where its title names a thing.
    topic: Topic | None = None
    # Only a date that the content itself states.
    published_at: Instant | None = None
    author: str | None = None
    tags: tuple[str, ...] = ()
    # How other documents may refer to this one in `supersedes:`, besides its file name.
    handle: str | None = None
    supersedes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Chunk:
    """A run of whole blocks that begins at offset `start` of the document's text."""

    start: int
    text: str
    # The headings that are open where the chunk begins, outermost first.
    headings: tuple[str, ...] = ()

    @property
    def hash(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()
