"""Source bytes, named by their SHA-256, in a folder or at any fsspec URL."""

import hashlib
from functools import cached_property
from typing import Any
from uuid import uuid4

from claimgraph.domain.errors import BlobUnavailable


def hash_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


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
            if not self.has(content_hash):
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

    def _path(self, content_hash: str) -> str:
        return f"{self._root[1]}/{content_hash[:2]}/{content_hash}"
