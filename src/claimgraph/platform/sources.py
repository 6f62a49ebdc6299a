"""Gathering what a deposit names: walking folders, reading files and fetching URLs."""

import asyncio
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Self
from urllib.parse import unquote, urlsplit

from claimgraph.documents.catalogues.addresses import Address, address_of, pages_owner
from claimgraph.documents.catalogues.calls import gather
from claimgraph.documents.fetch import NotModified, fetch, has_credentials, is_public_host, shown
from claimgraph.documents.read import JSON_SUFFIXES, SUFFIXES
from claimgraph.domain.corpus import Signal, local_path, redirect_key
from claimgraph.domain.errors import UnreadableSource
from claimgraph.domain.limits import MAX_SOURCE_BYTES
from claimgraph.domain.source_types import Catalogue
from claimgraph.domain.urls import without_login
from claimgraph.settings import Settings
from claimgraph.web import Web

_URL = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+://")
_UNWALKED_FOLDERS = ("node_modules", "__pycache__")


@dataclass(frozen=True, slots=True)
class Raw:
    """A source's bytes. Pasted text has no `uri`."""

    data: bytes
    uri: str | None = None
    file_name: str = ""
    media_type: str | None = None
    etag: str | None = None
    last_modified: datetime | None = None
    file_time: datetime | None = None
    # As on a snapshot.
    fetched: bool = False
    public: bool = False
    login: bool = False
    redirect: str | None = None
    # What the address alone tells.
    source_type: str | None = None
    author: str | None = None
    # What its entry is known by, if not by `uri`: the present identity, then any former ones.
    identities: tuple[str, ...] = ()
    folder: str | None = None

    @property
    def known_as(self) -> tuple[str, ...]:
        return self.identities or ((self.uri,) if self.uri else ())


@dataclass(frozen=True, slots=True)
class Source:
    """A file or URL to read. With `skipped`, it was met in a folder and is not to be read."""

    location: Path | str
    skipped: str | None = None
    # The URI of the folder that was named, if it was met in one.
    folder: str | None = None

    @classmethod
    def at(cls, argument: str) -> Self:
        """The URL, or the file or folder, that a user names."""
        if (path := local_path(argument)) is None and _URL.match(argument):
            return cls(argument)
        return cls(path or Path(os.path.expanduser(argument)))  # noqa: PTH111 - it never raises

    @property
    def name(self) -> str:
        if isinstance(self.location, str):
            return shown(self.location)
        # A file's name need not be valid Unicode.
        return str(self.location).encode(errors="replace").decode()

    @property
    def uri(self) -> str:
        """The address that its entry has, unless it is a catalogue's record."""
        if isinstance(self.location, str):
            return without_login(self.location.partition("#")[0])
        return Path(os.path.realpath(self.location)).as_uri()

    async def read(self, settings: Settings, web: Web, seen: Signal | None = None) -> Raw:
        """Raises `UnreadableSource`, or `NotModified` if it still gives the signal `seen`."""
        if isinstance(self.location, Path):
            raw = await asyncio.to_thread(_read_file, self.location, seen)
            return replace(raw, folder=self.folder)
        if settings.offline:
            raise UnreadableSource("It was not fetched, because CLAIMGRAPH_OFFLINE is set.")
        if address := address_of(self.location, settings):
            return await asyncio.to_thread(_read_catalogue, address, settings, web)
        fetched = await fetch(self.location, seen)
        # A site with a domain of its own redirects there.
        owner = pages_owner(fetched.route[0]) or pages_owner(fetched.url)
        is_open = not any(map(has_credentials, (self.location, *fetched.route)))
        return Raw(
            fetched.data,
            uri=self.uri,
            login=self.uri != self.location.partition("#")[0],
            redirect=redirect_key(fetched.route[0], fetched.route[-1]),
            file_name=unquote(urlsplit(fetched.url).path.rpartition("/")[2]),
            media_type=fetched.media_type,
            etag=fetched.etag,
            last_modified=fetched.last_modified,
            fetched=is_open,
            public=is_open and await asyncio.to_thread(all, map(is_public_host, fetched.route)),
            source_type=Catalogue.GITHUB_PAGES.value if owner else None,
            author=owner and f"github:{owner}",
        )


def expand(arguments: Iterable[str], home: Path) -> list[Source]:
    """Each URL and file once, with every folder replaced by the files under it."""
    found: dict[str, Source] = {}
    for argument in arguments:
        if isinstance(path := Source.at(argument).location, str):
            found[argument] = Source(argument)
            continue
        if not os.path.isdir(path):  # noqa: PTH112 - it never raises
            found.setdefault(os.path.realpath(path), Source(path))
            continue
        folder = path.resolve().as_uri().rstrip("/") + "/"
        for source in _walk(path, home):
            # A link that is skipped must not stand in for the file that it points to.
            place = str(source.location) if source.skipped else os.path.realpath(source.location)
            found.setdefault(place, replace(source, folder=folder))
    return list(found.values())


def _walk(folder: Path, home: Path) -> Iterator[Source]:
    try:
        children = sorted(folder.iterdir())
    except OSError:
        yield Source(folder)  # Reading it will report the cause.
        return
    for child in children:
        if child.is_symlink():
            yield Source(child, "It is a link. Name it to deposit what it points to.")
        elif child.name[0] == "." or child.name in _UNWALKED_FOLDERS or child.resolve() == home:
            yield Source(child, "It is hidden, or holds a program's own files.")
        elif child.is_dir():
            yield from _walk(child, home)
        elif child.suffix.lower() in SUFFIXES | JSON_SUFFIXES and child.is_file():
            yield Source(child)
        else:
            yield Source(child, "It is not Markdown, text, HTML or PDF.")


def _read_catalogue(address: Address, settings: Settings, web: Web) -> Raw:
    gathered = gather(address, settings, web)
    is_open = gathered.is_open and not has_credentials(gathered.endpoint)
    return Raw(
        gathered.data,
        uri=gathered.uri,
        media_type="application/json",
        fetched=is_open,
        public=is_open and is_public_host(gathered.endpoint),
        source_type=address.kind.value,
        identities=gathered.identities,
    )


def _read_file(path: Path, seen: Signal | None) -> Raw:
    try:
        with path.open("rb") as file:
            modified = datetime.fromtimestamp(os.fstat(file.fileno()).st_mtime, UTC)
            # A time that has gone backwards, as after a restore, is a change too.
            if seen and seen.last_modified == modified:
                raise NotModified
            data = file.read(MAX_SOURCE_BYTES + 1)
    except OSError as error:
        raise UnreadableSource(f"{error.strerror}.") from error
    return Raw(
        data,
        uri=path.resolve().as_uri(),
        file_name=path.name.encode(errors="replace").decode(),
        last_modified=modified,
        file_time=modified.replace(microsecond=0),
    )
