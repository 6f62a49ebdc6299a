"""A Java that can run Neo4j: the machine's own, or else conda-forge's."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from claimgraph.domain.errors import DownloadFailed
from claimgraph.downloads import Downloader
from claimgraph.launcher.artifacts import OWN_SERVER_HINT
from claimgraph.launcher.jvm import environment

_SUPPORTED = (21, 25)
_INSTALLED = 25
_EXECUTABLE = "java.exe" if sys.platform == "win32" else "java"
_WHAT = f"Java {_INSTALLED} (OpenJDK from conda-forge)"
_HINT = f"Neo4j needs Java 21 or 25: install one and set JAVA_HOME. {OWN_SERVER_HINT}"


def ensure_java(cache: Path, downloader: Downloader) -> Path:
    """Return a `java` that can run Neo4j, installing one into the cache if there is none."""
    return find_java() or install_java(cache, downloader)


def find_java() -> Path | None:
    """The first usable `java` in JAVA_HOME, on PATH or in the usual install folders."""
    candidates = dict.fromkeys(path.resolve() for path in _candidates())
    return next(filter(is_usable, candidates), None)


def is_usable(java: Path) -> bool:
    """Whether this runs, is a supported version and has the modules that Neo4j loads."""
    try:
        modules = subprocess.run(
            [java, "--list-modules"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env=environment(),
            timeout=30,
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        return False
    # Runtimes that were trimmed for one application lack the Vector API.
    found = re.search(rb"^jdk\.incubator\.vector@(\d+)", modules, re.MULTILINE)
    return found is not None and int(found[1]) in _SUPPORTED


def install_java(cache: Path, downloader: Downloader) -> Path:
    """Return the cache's own `java`, installing it once however many processes race."""
    from filelock import FileLock

    folder = cache / "java"
    prefix = folder / f"openjdk-{_INSTALLED}"
    # A conda prefix has its own path written into it and cannot be moved into place, so a file
    # that is written last marks it as whole.
    complete = prefix / ".complete"
    java = prefix / ("Library/lib/jvm" if sys.platform == "win32" else "lib/jvm") / "bin"
    java /= _EXECUTABLE
    if complete.exists() and java.exists():
        return java
    downloader.require_online(_WHAT, _HINT)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "install.lock"):
            if not (complete.exists() and java.exists()):
                shutil.rmtree(prefix, ignore_errors=True)
                with downloader.reporter.progress(f"Downloading {_WHAT}"):
                    _install_openjdk(prefix, folder / "packages")
                if not is_usable(java):
                    raise OSError(f"{java} does not run on this machine")
                complete.touch()
                shutil.rmtree(folder / "packages", ignore_errors=True)
    except Exception as error:  # rattler's errors have no common base class.
        raise DownloadFailed(
            f"Could not install {_WHAT}: {str(error).rstrip('.')}.", _HINT
        ) from error
    return java


def _install_openjdk(prefix: Path, packages: Path) -> None:
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    import rattler

    async def install() -> None:
        records = await rattler.solve(
            ["conda-forge"],
            [f"openjdk={_INSTALLED}"],
            gateway=rattler.Gateway(cache_dir=packages / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=packages, show_progress=False)

    # The caller's thread may be running an event loop already.
    loop = asyncio.new_event_loop()
    with closing(loop), ThreadPoolExecutor(1) as pool:
        task = loop.create_task(install())
        try:
            pool.submit(loop.run_until_complete, task).result()
        finally:
            # Ctrl-C should not have to wait for the download.
            loop.call_soon_threadsafe(task.cancel)


def _candidates() -> Iterator[Path]:
    if home := os.environ.get("JAVA_HOME"):
        yield Path(home, "bin", _EXECUTABLE)
    # On a Mac without Java, /usr/bin/java is a stub that opens a dialog.
    on_path = shutil.which("java")
    if on_path and (sys.platform, on_path) != ("darwin", "/usr/bin/java"):
        yield Path(on_path)
    for root, pattern in _install_folders():
        yield from sorted(root.glob(f"{pattern}/bin/{_EXECUTABLE}"), reverse=True)


def _install_folders() -> list[tuple[Path, str]]:
    home = Path.home()
    folders = [(home / ".jdks", "*"), (home / ".sdkman/candidates/java", "*")]
    if sys.platform == "win32":
        programs = Path(os.environ.get("PROGRAMFILES", "C:/Program Files"))
        vendors = ("Eclipse Adoptium", "Java", "Microsoft", "Zulu", "Amazon Corretto", "BellSoft")
        folders += [(programs / vendor, "*") for vendor in vendors]
    elif sys.platform == "darwin":
        bundles = "Library/Java/JavaVirtualMachines"
        folders += [(root / bundles, "*/Contents/Home") for root in (Path("/"), home)]
        folders += [(Path(brew, "opt"), "openjdk*") for brew in ("/opt/homebrew", "/usr/local")]
    else:
        folders += [(Path(root), "*") for root in ("/usr/lib/jvm", "/usr/lib64/jvm", "/opt/java")]
    return folders
