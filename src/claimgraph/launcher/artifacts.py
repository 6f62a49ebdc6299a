"""Neo4j's own Maven artifacts, pinned by `neo4j.lock`."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from claimgraph.downloads import Downloader, RemoteFile

NEO4J_VERSION = "2026.08.1"
LOCK_FILE = Path(__file__).with_name("neo4j.lock")
OWN_SERVER_HINT = (
    "To use a Neo4j server of your own instead, set CLAIMGRAPH_NEO4J_URI and "
    "CLAIMGRAPH_NEO4J_PASSWORD."
)


@dataclass(frozen=True, slots=True)
class Jar:
    sha256: str
    group: str
    artifact: str
    version: str
    classifier: str | None = None

    @property
    def name(self) -> str:
        suffix = f"-{self.classifier}" if self.classifier else ""
        return f"{self.artifact}-{self.version}{suffix}.jar"

    def url(self, repository: str) -> str:
        return "/".join(
            [repository, *self.group.split("."), self.artifact, self.version, self.name]
        )


def locked_jars() -> list[Jar]:
    """The lock's jars, in class path order."""
    lines = LOCK_FILE.read_text(encoding="utf-8").splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return [Jar(sha256, *coordinate.split(":")) for coordinate, sha256 in rows]


def install_jars(cache: Path, downloader: Downloader) -> list[Path]:
    """Return the server's class path, downloading whatever the cache lacks."""
    from jgo.constants import MAVEN_CENTRAL_URL

    jars = locked_jars()
    # A changed lock gets a folder of its own, even for the same release of Neo4j.
    digest = hashlib.sha256("".join(jar.sha256 for jar in jars).encode()).hexdigest()
    folder = cache / "neo4j" / f"{NEO4J_VERSION}-{digest[:8]}"
    downloader.fetch(
        f"Neo4j Community {NEO4J_VERSION} (170 MB)",
        [RemoteFile(jar.name, jar.url(MAVEN_CENTRAL_URL), jar.sha256) for jar in jars],
        folder,
        OWN_SERVER_HINT,
    )
    return [folder / jar.name for jar in jars]
