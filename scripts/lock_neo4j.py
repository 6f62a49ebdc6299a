"""Write the lock of Neo4j's Maven artifacts: `uv run python -m scripts.lock_neo4j`.

The release is `NEO4J_VERSION`. Artifacts are kept in Maven's local repository (`M2_REPO`).
"""

import hashlib
import sys

from jgo.maven import MavenContext, ProfileConstraints, PythonResolver

from claimgraph.launcher.artifacts import LOCK_FILE, NEO4J_VERSION

# POMs can choose dependencies by platform, so the lock is the union over these.
PLATFORMS = [
    ("Linux", "unix", "amd64"),
    ("Linux", "unix", "aarch64"),
    ("Mac OS X", "mac", "x86_64"),
    ("Mac OS X", "mac", "aarch64"),
    ("Windows", "windows", "amd64"),
]


def resolve(name: str, family: str, architecture: str) -> dict[str, str]:
    """Each jar's coordinates and SHA-256 sum, in class path order."""
    profile = ProfileConstraints(jdk="21", os_name=name, os_family=family, os_arch=architecture)
    maven = MavenContext(PythonResolver(profile_constraints=profile), timeout=60)
    root = maven.create_dependency(f"org.neo4j:neo4j:{NEO4J_VERSION}")
    direct, transitive = maven.resolver.resolve([root])
    sums = {}
    for artifact in (dependency.artifact for dependency in direct + transitive):
        if artifact.packaging == "jar":
            parts = (artifact.groupId, artifact.artifactId, artifact.version, artifact.classifier)
            digest = hashlib.sha256(artifact.resolve().read_bytes())
            sums[":".join(filter(None, parts))] = digest.hexdigest()
    return sums


def main() -> None:
    sums: dict[str, str] = {}
    for platform in PLATFORMS:
        sums |= resolve(*platform)
        print(f"{len(sums)} jars with {platform[0]} on {platform[2]}", file=sys.stderr)
    header = f"# Neo4j Community {NEO4J_VERSION}, in class path order. See scripts/lock_neo4j.py.\n"
    rows = "".join(f"{coordinates} {digest}\n" for coordinates, digest in sums.items())
    LOCK_FILE.write_text(header + rows, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
