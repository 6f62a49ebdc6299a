"""Verified downloads into the per-user cache."""

import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from claimgraph.domain.errors import DownloadFailed
from claimgraph.domain.progress import Reporter

_THREADS = 8
_TIMEOUT_SECONDS = 60
_RETRIES = 2


@dataclass(frozen=True, slots=True)
class RemoteFile:
    name: str
    url: str
    sha256: str | None = None


@dataclass(frozen=True, slots=True)
class Downloader:
    reporter: Reporter
    offline: bool = False

    def require_online(self, what: str, hint: str) -> None:
        if self.offline:
            raise DownloadFailed(
                f"{what} is not downloaded yet, and CLAIMGRAPH_OFFLINE is set.",
                f"Run `claimgraph db init` once without it. {hint}",
            )

    def fetch(self, what: str, files: Sequence[RemoteFile], folder: Path, hint: str) -> None:
        """Fill `folder`, which appears only once every file is in it and verified.

        An interrupted download resumes, and processes that race download once. `hint` tells the
        user how to do without the download.
        """
        if folder.is_dir():
            return
        self.require_online(what, hint)
        from filelock import FileLock

        partial = folder.with_name(f"{folder.name}.partial")
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(folder.with_name(f"{folder.name}.lock")):
                if not folder.is_dir():
                    self._fetch_all(what, files, partial)
                    shutil.move(partial, folder)
        except (OSError, ValueError) as error:
            raise DownloadFailed(f"Could not download {what}: {error}", hint) from error

    def _fetch_all(self, what: str, files: Sequence[RemoteFile], folder: Path) -> None:
        import pooch

        pooch.get_logger().disabled = True
        cache = pooch.create(
            path=folder,
            base_url="",
            registry={file.name: file.sha256 for file in files},
            urls={file.name: file.url for file in files},
            retry_if_failed=_RETRIES,
        )
        folder.mkdir(exist_ok=True)
        http = pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS, chunk_size=1 << 16)
        with (
            self.reporter.progress(f"Downloading {what}", len(files)) as advance,
            ThreadPoolExecutor(_THREADS) as pool,
        ):
            for _ in pool.map(lambda file: cache.fetch(file.name, downloader=http), files):
                advance(1)
