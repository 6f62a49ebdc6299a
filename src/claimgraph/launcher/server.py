"""The managed server: started on demand, and left running between commands."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import psutil

from claimgraph.domain.connection import Connection
from claimgraph.domain.errors import DatabaseUnavailable
from claimgraph.downloads import Downloader
from claimgraph.launcher import config, jvm, startup
from claimgraph.launcher.artifacts import NEO4J_VERSION, OWN_SERVER_HINT, install_jars
from claimgraph.launcher.home import Home, State
from claimgraph.launcher.java import ensure_java

# Just after a large load, a stop waits minutes for the vector index to finish merging. Killing the
# server would only move that work to the next start.
_STOP_SECONDS = 1800


@dataclass(frozen=True, slots=True)
class ServerStatus:
    """`uri` is None until the first start. `pid` is None unless the server is running."""

    running: bool
    pid: int | None
    uri: str | None
    user: str
    password_file: Path
    folder: Path
    log_file: Path
    version: str


class ManagedServer:
    """One Neo4j with its own folder. Any number of threads and processes may share it."""

    def __init__(self, folder: Path, cache: Path, downloader: Downloader) -> None:
        self._home = Home(folder)
        self._cache = cache.resolve()
        self._downloader = downloader
        self._reporter = downloader.reporter

    def ensure_running(self) -> Connection:
        """Install and start the server if need be, and return once its database takes queries.

        The server outlives this process. Raises `DownloadFailed` or `DatabaseUnavailable`.
        """
        if connection := self._ready_connection():
            return connection
        with self._exclusive():
            return self._ready_connection() or self._start()

    def status(self) -> ServerStatus:
        """Describe the server, without starting, downloading or writing anything."""
        state = self._home.read_state()
        process = self._recorded_process(state) or jvm.search(self._home.server_arguments)
        return ServerStatus(
            running=process is not None,
            pid=process.pid if process else None,
            uri=_uri(state.port) if state else None,
            user=config.USER,
            password_file=self._home.password,
            folder=self._home.folder,
            log_file=self._home.log,
            version=state.version if state and process else NEO4J_VERSION,
        )

    def stop(self) -> bool:
        """Stop the server and wait for it to exit. Returns whether it was running."""
        if not self.status().running:
            return False
        with self._exclusive():
            state = self._home.read_state()
            process = self._recorded_process(state) or jvm.search(self._home.server_arguments)
            if state:
                # From here on, other commands wait for the lock and then start it again.
                self._home.write_state(replace(state, pid=None, ready=False))
            if process:
                with self._reporter.progress("Stopping Neo4j"):
                    jvm.end(process, _STOP_SECONDS)
            return process is not None

    def _ready_connection(self) -> Connection | None:
        state = self._home.read_state()
        if not (state and state.ready and self._recorded_process(state)):
            return None
        connection = self._connection(state)
        if not connection.password:
            raise DatabaseUnavailable(
                f"Neo4j is running, but its password is gone from {self._home.password}.",
                "Run `claimgraph db stop`. The next start sets a new one and keeps the data.",
            )
        return connection

    def _start(self) -> Connection:
        state = self._home.read_state()
        # A command that was interrupted may have left a server on its way up.
        process = self._recorded_process(state)
        if state is None or process is None:
            state, process = self._launch(state.port if state else None)
        connection = self._connection(state)
        with self._reporter.progress("Starting Neo4j"):
            startup.await_start(self._home, process)
            try:
                startup.check_login(self._home, connection)
            except DatabaseUnavailable:
                jvm.end(process, _STOP_SECONDS)
                raise
        self._home.write_state(replace(state, ready=True))
        self._reporter.note(
            f"Started Neo4j {state.version} at {connection.uri}. "
            "It keeps running: stop it with `claimgraph db stop`."
        )
        return connection

    def _launch(self, last_port: int | None) -> tuple[State, psutil.Process]:
        installation = startup.Installation(
            jars=install_jars(self._cache, self._downloader),
            java=ensure_java(self._cache, self._downloader),
        )
        if stray := jvm.search(self._home.server_arguments):
            # Its folder may have been deleted under it. An orderly stop would write to the new one.
            jvm.end(stray, patience=0)
        startup.prepare_data(self._home, self._reporter)
        port = startup.free_port(last_port)
        if last_port not in (None, port):
            self._reporter.note(f"Another program has port {last_port}, so Neo4j moves to {port}.")
        process = startup.launch(self._home, installation, port)
        state = State(port, NEO4J_VERSION, process.pid)
        self._home.write_state(state)
        return state, process

    def _recorded_process(self, state: State | None) -> psutil.Process | None:
        if state is None or state.pid is None:
            return None
        return jvm.recognise(state.pid, self._home.server_arguments)

    def _connection(self, state: State) -> Connection:
        password = self._home.read_password()
        return Connection(_uri(state.port), config.USER, password, config.DATABASE)

    @contextmanager
    def _exclusive(self) -> Iterator[None]:
        from filelock import FileLock

        try:
            self._home.create()
            with FileLock(self._home.lock):
                yield
        except (OSError, UnicodeError, psutil.Error) as error:
            raise DatabaseUnavailable(
                f"Neo4j cannot be managed in {self._home.folder}: {error}", OWN_SERVER_HINT
            ) from error


def _uri(port: int) -> str:
    return f"bolt://{config.HOST}:{port}"
