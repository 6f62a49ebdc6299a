"""Sources as the corpus keeps them, and which entry a deposit belongs to."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from posixpath import dirname
from urllib.parse import unquote, urlsplit

from claimgraph.domain.base import Model
from claimgraph.domain.claims import Topic
from claimgraph.domain.documents import Markup

NOT_KEPT = "It is EPHEMERAL, so its text was not kept. Add it again to extract it."


class Mutability(StrEnum):
    """Whether a source's new version takes the place of its old one, and whether it is kept."""

    MUTABLE = "MUTABLE"
    APPEND_ONLY = "APPEND_ONLY"
    STABLE = "STABLE"
    EPHEMERAL = "EPHEMERAL"


class FetchPolicy(StrEnum):
    """Whether a source may be read again to look for changes."""

    LAZY = "LAZY"
    NEVER = "NEVER"


class ExtractionStatus(StrEnum):
    """How far a version of a source has been read for claims."""

    PENDING = "PENDING"
    IN_PROGRESS = "IN_PROGRESS"
    COMPLETE = "COMPLETE"
    FAILED = "FAILED"
    # A newer snapshot arrived before this one was finished.
    OVERTAKEN = "OVERTAKEN"
    # Its source was retracted before it was finished.
    WITHDRAWN = "WITHDRAWN"


class DateBasis(StrEnum):
    """Where a publication date came from, best first."""

    GIVEN = "GIVEN"
    CONTENT = "CONTENT"
    FILE_TIME = "FILE_TIME"


class Entry(Model):
    """A corpus entry's own fields."""

    id: str
    key: str
    uri: str | None = None
    source_type: str
    mutability: Mutability
    fetch_policy: FetchPolicy
    visibility: str
    deposited_by: str
    tags: tuple[str, ...] = ()
    # The name keys by which other documents can refer to this one, and those it refers to.
    handles: tuple[str, ...] = ()
    supersedes: tuple[str, ...] = ()
    # The URI of the folder, if that was deposited whole under this entry's label.
    labelled_folder: str | None = None
    # Set while it stands retracted.
    retracted_at: datetime | None = None

    @property
    def is_ephemeral(self) -> bool:
        return self.mutability is Mutability.EPHEMERAL


class Snapshot(Model):
    """One capture of a source: bytes and their text in the blob store, or a short excerpt.

    An ephemeral source's has neither.
    """

    id: str
    entry_id: str
    content_hash: str
    size: int
    extraction_status: ExtractionStatus
    text_hash: str | None = None
    excerpt: str | None = None
    markup: Markup | None = None
    title: str | None = None
    topic: Topic | None = None
    tags: tuple[str, ...] = ()
    content_published_at: datetime | None = None
    published_basis: DateBasis | None = None
    author_id: str | None = None
    etag: str | None = None
    last_modified: datetime | None = None
    # Whether it came over HTTP with no credentials, and if so whether from a public host.
    fetched: bool = False
    public: bool = False
    # Whether its URL held a login, which is not kept.
    login: bool = False
    # A digest of the other page that its URL redirected to, if it did.
    redirect: str | None = None
    # Whether it is a lens or a taxonomy, which states no claims.
    defines: bool = False
    # The snapshot whose content it repeats in order to have it extracted anew.
    reindexes: str | None = None
    # The model or extractor that was in use when it was finished, and its version.
    read_by: str | None = None

    @property
    def blobs(self) -> set[str]:
        return {self.content_hash, self.text_hash} if self.text_hash else set()

    @property
    def stated_date(self) -> datetime | None:
        """The publication date, unless it is only the file's modification time."""
        return None if self.published_basis is DateBasis.FILE_TIME else self.content_published_at


@dataclass(frozen=True, slots=True)
class Held:
    """An entry with its latest snapshot."""

    entry: Entry
    snapshot: Snapshot

    @property
    def name(self) -> str:
        """What to call the source in a message."""
        return source_name(self.entry.uri)


@dataclass(frozen=True, slots=True)
class Signal:
    """What hints at a change in content that is not read: HTTP's validators, or a file's time."""

    etag: str | None = None
    last_modified: datetime | None = None


def local_path(uri: str | None) -> Path | None:
    """The file that a `file:` URI names."""
    if not (uri and uri.startswith("file:///")):
        return None
    path = unquote(uri.removeprefix("file://"), errors="surrogateescape")
    return Path(path[1:] if re.match(r"/[A-Za-z]:/", path) else path)


def source_name(uri: str | None) -> str:
    path = local_path(uri)
    return path.name.encode(errors="replace").decode() if path else uri or "pasted text"


def digest(*parts: object) -> str:
    """A short, stable key for the values. Long URIs could not be index keys themselves."""
    return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()[:32]


def redirect_key(asked: str, reached: str) -> str | None:
    """Stands for the page that was reached, unless only scheme, `www.` or a final slash differ.

    The query is left out of it, as a signed link has a new one each time.
    """
    start, end = (
        ((url.hostname or "").removeprefix("www."), url.port, url.path.rstrip("/"), url.query)
        for url in map(urlsplit, (asked, reached))
    )
    return None if start == end else digest(*end[:-1])


def entry_key(identity: object, label: str = "") -> str:
    """An entry's unique key. With no label, the prefix that all of the source's keys share."""
    return f"{digest(identity)}:{label}"


def supersessions(entries: Iterable[Entry]) -> Iterator[tuple[str, str]]:
    """The (newer, older) entry ids that `supersedes:` front matter declares.

    A reference that fits several entries means the one in the same folder, or none.
    """
    known = list(entries)
    for newer in known:
        for reference in newer.supersedes:
            fitting = [
                older
                for older in known
                if reference in older.handles
                and older.id != newer.id
                and older.visibility == newer.visibility
            ]
            if len(fitting) > 1:
                fitting = [e for e in fitting if dirname(e.uri or "") == dirname(newer.uri or "")]
            if len(fitting) == 1:
                yield newer.id, fitting[0].id
