"""Verified downloads into the per-user cache."""

import threading
from collections.abc import Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

from claimgraph.domain.errors import DownloadFailed
from claimgraph.domain.progress import Advance, Reporter

_THREADS = 8
_CONNECT_SECONDS = 10
_READ_SECONDS = 60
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

        An interrupted download resumes, processes that race download once, and a file that was
        deleted since is fetched again. `hint` tells the user how to do without the download.
        """
        if _is_complete(files, folder):
            return
        self.require_online(what, hint)
        from filelock import FileLock

        partial = folder.with_name(f"{folder.name}.partial")
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(folder.with_name(f"{folder.name}.lock")):
                if _is_complete(files, folder):
                    return
                target = folder if folder.is_dir() else partial
                with self.reporter.progress(f"Downloading {what}", len(files)) as advance:
                    _fetch_all(files, target, advance)
                if target is partial:
                    partial.rename(folder)
        except (OSError, ValueError) as error:
            raise DownloadFailed(
                f"Could not download {what}: {str(error).rstrip('.')}.", hint
            ) from error


def _is_complete(files: Sequence[RemoteFile], folder: Path) -> bool:
    return all((folder / file.name).is_file() for file in files)


def _fetch_all(files: Sequence[RemoteFile], folder: Path, advance: Advance) -> None:
    import pooch
    import requests

    pooch.get_logger().disabled = True
    cache = pooch.create(
        path=folder,
        base_url="",
        registry={file.name: file.sha256 for file in files},
        urls={file.name: file.url for file in files},
        retry_if_failed=_RETRIES,
    )
    # pooch's threads would race to create these.
    for parent in {(folder / file.name).parent for file in files}:
        parent.mkdir(parents=True, exist_ok=True)
    abandoned = threading.Event()

    # pooch's own downloader connects anew for every file, and cannot be interrupted.
    def transfer(url: str, destination: str, _: object) -> None:
        if abandoned.is_set():
            raise CancelledError
        with (
            session.get(url, stream=True, timeout=(_CONNECT_SECONDS, _READ_SECONDS)) as response,
            Path(destination).open("wb") as output,
        ):
            response.raise_for_status()
            for chunk in response.iter_content(1 << 16):
                if abandoned.is_set():
                    raise CancelledError
                output.write(chunk)

    with requests.Session() as session, ThreadPoolExecutor(_THREADS) as pool:
        try:
            jobs = [pool.submit(cache.fetch, file.name, downloader=transfer) for file in files]
            for job in as_completed(jobs):
                job.result()
                advance(1)
        finally:
            abandoned.set()
