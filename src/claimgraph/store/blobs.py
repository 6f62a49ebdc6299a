"""Source bytes, named by their SHA-256, in a folder or at any fsspec URL."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Any
from uuid import uuid4

from claimgraph.domain.errors import BlobUnavailable
from claimgraph.domain.times import as_utc, now

# A blob, or what an interrupted write left of one.
_OWN_FILE = re.compile(r"/([0-9a-f]{2})/(\1[0-9a-f]{62}(?:\.[0-9a-f]{32}\.partial)?)")
_FRESH_FOR = timedelta(minutes=1)


def hash_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@dataclass(frozen=True, slots=True)
class StoredFile:
    # A blob's hash, or the name of a partial one.
    name: str
    size: int


class Blobs:
    """Its methods block."""

    def __init__(self, url: str) -> None:
        self._url = url

    @cached_property
    def _root(self) -> tuple[Any, str]:
        import fsspec

        try:
            filesystem, folder = fsspec.url_to_fs(self._url)
        except (ImportError, ValueError) as error:
            raise BlobUnavailable(f"The blob store cannot be opened: {error}") from error
        return filesystem, folder

    def put(self, data: bytes) -> str:
        """Store `data` and return its hash. A reader finds all of a blob or none of it."""
        filesystem, _ = self._root
        content_hash = hash_of(data)
        path = self._path(content_hash)
        try:
            # An old one is written again, as only its age tells a prune that it is not awaited.
            if not (self.has(content_hash) and self.age(content_hash) < _FRESH_FOR):
                filesystem.makedirs(path.rpartition("/")[0], exist_ok=True)
                partial = f"{path}.{uuid4().hex}.partial"
                filesystem.pipe_file(partial, data)
                filesystem.mv(partial, path)
        except OSError as error:
            raise BlobUnavailable(f"The blob store cannot be written: {error}") from error
        return content_hash

    def get(self, content_hash: str) -> bytes:
        filesystem, _ = self._root
        hint = "Deposit the source again to restore it."
        try:
            data: bytes = filesystem.cat_file(self._path(content_hash))
        except OSError as error:
            raise BlobUnavailable(f"Blob {content_hash} cannot be read: {error}.", hint) from error
        if hash_of(data) != content_hash:
            raise BlobUnavailable(f"Blob {content_hash} is damaged.", hint)
        return data

    def has(self, content_hash: str) -> bool:
        """Whether the blob is there and intact."""
        try:
            self.get(content_hash)
        except BlobUnavailable:
            return False
        return True

    def missing(self, hashes: Iterable[str]) -> set[str]:
        """Those that are not there. Nothing is read, so a damaged blob counts as there."""
        filesystem, _ = self._root
        try:
            return {each for each in hashes if not filesystem.exists(self._path(each))}
        except OSError as error:
            raise BlobUnavailable(f"The blob store cannot be read: {error}") from error

    def files(self) -> list[StoredFile]:
        """All that `put` has written. Other files in the folder are not ours, and are left out."""
        filesystem, folder = self._root
        found = filesystem.find(folder, maxdepth=2, detail=True)
        return [
            StoredFile(own[2], details["size"])
            for path, details in found.items()
            if (own := _OWN_FILE.fullmatch(path.removeprefix(folder.rstrip("/"))))
        ]

    def age(self, name: str) -> timedelta:
        """The time since it was written, or none at all if that cannot be told."""
        try:
            return now() - as_utc(self._root[0].modified(self._path(name)))
        except (OSError, NotImplementedError):
            return timedelta()

    def remove(self, name: str) -> None:
        try:
            self._root[0].rm_file(self._path(name))
        except FileNotFoundError:
            pass
        except OSError as error:
            raise BlobUnavailable(f"The blob store cannot be written: {error}") from error

    def _path(self, content_hash: str) -> str:
        return f"{self._root[1]}/{content_hash[:2]}/{content_hash}"
