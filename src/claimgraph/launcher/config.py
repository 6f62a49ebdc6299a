"""What the managed server and its JVM are told."""

from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType

import psutil

HOST = "127.0.0.1"
USER = "neo4j"
DATABASE = "neo4j"

# Neo4j's defaults report usage, broadcast on the local network, and let any query read files and
# URLs. Every server that this project starts, in a container too, has these from its first start.
PRIVACY_SETTINGS: Mapping[str, str] = MappingProxyType(
    {
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        "dbms.fleet_manager.enabled": "false",
        "server.fleet_discovery.enabled": "false",
        "dbms.security.allow_csv_import_from_file_urls": "false",
        "internal.dbms.cypher_ip_blocklist": "0.0.0.0/0,::/0",
        "server.http.enabled": "false",
        "server.https.enabled": "false",
    }
)

_OPERATING_SETTINGS = {
    "db.query.default_language": "CYPHER_25",
    "db.temporal.timezone": "Z",
    "dbms.db.timezone": "UTC",
    # After a crash, or any stop on Windows, all since the last checkpoint must be replayed.
    "db.checkpoint.interval.time": "5s",
    # Community has no online backup or cluster that would read old transaction logs.
    "db.tx_log.rotation.retention_policy": "keep_none",
    "db.tx_log.rotation.size": "64m",
    "db.tx_log.preallocate": "false",
    # Otherwise every stop idles for ten seconds.
    "internal.dbms.bolt.netty_server_shutdown_quiet_period_duration": "0s",
}

_OPENED_PACKAGES = ("java.nio", "java.io", "sun.nio.ch", "java.util.concurrent")
JVM_OPTIONS = (
    *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in _OPENED_PACKAGES),
    "--enable-native-access=ALL-UNNAMED",
    "--add-modules=jdk.incubator.vector",
    "-Dio.netty.tryReflectionSetAccessible=true",
    "-Djava.awt.headless=true",
    # So that the process list shows an IPv4 loopback socket, not a mapped IPv6 one.
    "-Djava.net.preferIPv4Stack=true",
    "-Duser.timezone=UTC",
    "-Duser.language=en",
)

_CGROUP_LIMIT = Path("/sys/fs/cgroup/memory.max")


def container_environment() -> dict[str, str]:
    """`PRIVACY_SETTINGS` as the variables that Neo4j's Docker image reads."""
    return {
        "NEO4J_" + name.replace("_", "__").replace(".", "_"): value
        for name, value in PRIVACY_SETTINGS.items()
    }


def machine_megabytes() -> int:
    """The machine's memory, or the container's limit if that is lower."""
    total = psutil.virtual_memory().total
    if _CGROUP_LIMIT.is_file() and (limit := _CGROUP_LIMIT.read_text().strip()).isdigit():
        total = min(total, int(limit))
    return total >> 20


def heap_options(megabytes: int) -> list[str]:
    """JVM options for a heap that starts small and grows only when it must."""
    return ["-XX:+UseG1GC", "-Xms128m", f"-Xmx{_clamp(megabytes // 8, 512, 2048)}m"]


def server_conf(port: int, megabytes: int) -> str:
    """The text of `neo4j.conf` for a machine with that much memory."""
    settings = {
        **PRIVACY_SETTINGS,
        **_OPERATING_SETTINGS,
        "server.default_listen_address": HOST,
        "server.bolt.listen_address": f"{HOST}:{port}",
        "server.bolt.advertised_address": f"{HOST}:{port}",
        # A ceiling: pages are allocated as the store is read. Indexes use the system's file cache.
        "server.memory.pagecache.size": f"{_clamp(megabytes // 8, 128, 4096)}m",
    }
    lines = [f"{name}={value}\n" for name, value in settings.items()]
    return "# Written by claimgraph at every start, so edits are lost.\n" + "".join(lines)


def _clamp(value: int, lowest: int, highest: int) -> int:
    return max(lowest, min(value, highest))
