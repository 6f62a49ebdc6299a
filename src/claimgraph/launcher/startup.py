"""From a folder in any state to a server that accepts logins."""

import os
import secrets
import socket
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil

from claimgraph.domain.connection import Connection
from claimgraph.domain.errors import DatabaseUnavailable
from claimgraph.domain.progress import Reporter
from claimgraph.launcher import config, jvm
from claimgraph.launcher.artifacts import OWN_SERVER_HINT
from claimgraph.launcher.home import Home, write_private

# After a crash, a large store first redoes any merge of its vector index that was under way.
_START_SECONDS = 600
_LOGIN_SECONDS = 30
_LOG_LINES = 6


@dataclass(frozen=True, slots=True)
class Installation:
    java: Path
    jars: Sequence[Path]

    def arguments(self, *rest: str) -> bytes:
        class_path = os.pathsep.join(map(str, self.jars))
        return jvm.argument_file([*config.JVM_OPTIONS, "-cp", class_path, *rest])


def free_port(preferred: int | None) -> int:
    """The preferred port unless another program has it, else any free one."""
    try:
        listener = socket.create_server((config.HOST, preferred or 0))
    except OSError:
        listener = socket.create_server((config.HOST, 0))
    with listener:
        return int(listener.getsockname()[1])


def prepare_data(home: Home, reporter: Reporter) -> None:
    """Set aside whatever in the data folder would keep the server from starting."""
    # Neo4j cannot recover a store that it was still creating when it died.
    if home.first_start.exists() and home.log.exists() and not home.has_started():
        home.set_aside("system", config.DATABASE)
    home.first_start.unlink(missing_ok=True)
    if not (home.data / "databases" / config.DATABASE).exists():
        home.data.mkdir(exist_ok=True)
        home.first_start.touch()
    elif not home.read_password():
        # The initial password is read only when `system` is created, which holds none of the graph.
        place = home.set_aside("system")
        reporter.note(f"Neo4j's password is lost, so its users are reset. The old ones: {place}")


def launch(home: Home, installation: Installation, port: int) -> psutil.Process:
    """Configure the server and start it, without waiting for it."""
    megabytes = config.machine_megabytes()
    # Without this file Neo4j would silently use its defaults, and report and broadcast.
    write_private(home.conf, config.server_conf(port, megabytes).encode())
    if not (home.read_password() and home.initial_password.exists()):
        _set_password(home, installation)
    arguments = installation.arguments(
        *config.heap_options(megabytes),
        "org.neo4j.server.Neo4jCommunity",
        f"--home-dir={home.folder}",
        f"--config-dir={home.conf.parent}",
        "--console-mode",
    )
    write_private(home.server_arguments, arguments)
    return jvm.spawn(installation.java, home.server_arguments, home.folder, home.log)


def await_start(home: Home, process: psutil.Process) -> None:
    """Return once the server has opened its port, or raise `DatabaseUnavailable`."""
    deadline = time.monotonic() + _START_SECONDS
    # Until the server says this, whatever answers on its port may be another program.
    while not home.has_started():
        if jvm.has_exited(process):
            raise _failure(home, "Neo4j exited while starting.")
        if time.monotonic() > deadline:
            raise DatabaseUnavailable(
                f"Neo4j is still starting after {_START_SECONDS // 60} minutes, and carries on.",
                f"Run the command again to go on waiting. Its logs are in {home.log.parent}.",
            )
        time.sleep(0.05)
    home.first_start.unlink(missing_ok=True)


def check_login(home: Home, connection: Connection) -> None:
    """Return once the database answers a query, or raise `DatabaseUnavailable` with the reason."""
    import neo4j
    from neo4j.exceptions import AuthError, DriverError, Neo4jError

    try:
        with neo4j.GraphDatabase.driver(
            connection.uri,
            auth=(connection.user, connection.password),
            max_transaction_retry_time=_LOGIN_SECONDS,
            telemetry_disabled=True,
        ) as driver:
            driver.execute_query("RETURN 1", database_=connection.database)
    except AuthError as error:
        raise DatabaseUnavailable(
            f"Neo4j refused the password in {home.password}.",
            "Write the current one there, or delete the file to have a new one set.",
        ) from error
    except (DriverError, Neo4jError) as error:
        raise _failure(home, f"Neo4j started, but its database cannot be used: {error}") from error


def _set_password(home: Home, installation: Installation) -> None:
    # Hexadecimal, as a leading dash would be read as an option.
    password = home.read_password() or secrets.token_hex(24)
    write_private(
        home.admin_arguments,
        installation.arguments(
            "-XX:TieredStopAtLevel=1",
            "org.neo4j.cli.AdminTool",
            *("dbms", "set-initial-password", password),
        ),
    )
    try:
        with home.log.open("wb") as log:
            result = subprocess.run(
                [installation.java, f"@{home.admin_arguments}"],
                cwd=home.folder,
                env={**jvm.environment(), "NEO4J_HOME": str(home.folder)},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
            )
    finally:
        home.admin_arguments.unlink()
    if result.returncode:
        raise _failure(home, "Neo4j's password could not be set.")
    write_private(home.password, password.encode())


def _failure(home: Home, message: str) -> DatabaseUnavailable:
    lines = home.log.read_text(encoding="utf-8", errors="replace").splitlines()
    # Stack frames are indented, and say less than the causes between them.
    lines = [line for line in lines if line[:1].strip() and not line.startswith("WARNING:")]
    telling = [line for line in lines if " ERROR " in line or line.startswith("Caused by:")]
    excerpt = "".join(f"\n  {line[:400]}" for line in (telling or lines)[-_LOG_LINES:])
    return DatabaseUnavailable(
        f"{message}{excerpt}\nThe full log is {home.log}, with more in debug.log beside it.",
        OWN_SERVER_HINT,
    )
