"""The files of one managed server."""

import json
import os
import tempfile
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class State:
    """What is remembered between commands. The port outlives the process."""

    port: int
    version: str
    pid: int | None = None
    ready: bool = False


class Home:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.conf = self.folder / "conf" / "neo4j.conf"
        self.server_arguments = self.folder / "conf" / "server.args"
        self.admin_arguments = self.folder / "conf" / "admin.args"
        self.data = self.folder / "data"
        self.initial_password = self.data / "dbms" / "auth.ini"
        self.first_start = self.data / "first-start"
        self.log = self.folder / "logs" / "console.log"
        self.password = self.folder / "password"
        self.lock = self.folder / "launcher.lock"
        self._state = self.folder / "state.json"

    def create(self) -> None:
        # The store's files are as private as the password that guards them.
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.conf.parent.mkdir(exist_ok=True)
        self.log.parent.mkdir(exist_ok=True)

    def has_started(self) -> bool:
        """Whether the latest server to be launched got as far as opening its port."""
        return b" Started." in self.log.read_bytes()

    def set_aside(self, *databases: str) -> Path:
        """Move databases out of the stopped server's sight, and return where they went."""
        place = Path(tempfile.mkdtemp(dir=self.data, prefix="set-aside-"))
        for kind in ("databases", "transactions"):
            (place / kind).mkdir()
            for name in databases:
                with suppress(FileNotFoundError):
                    (self.data / kind / name).rename(place / kind / name)
        return place

    def read_password(self) -> str:
        """The password, or an empty string if there is none yet."""
        return self.password.read_text(encoding="utf-8").strip() if self.password.exists() else ""

    def read_state(self) -> State | None:
        """The last state written, or None if it is missing or damaged."""
        try:
            return State(**json.loads(self._state.read_bytes()))
        except (OSError, ValueError, TypeError):
            return None

    def write_state(self, state: State) -> None:
        write_private(self._state, json.dumps(asdict(state)).encode())


def write_private(path: Path, content: bytes) -> None:
    """Replace a file in one step with one that only this user could ever read."""
    descriptor, temporary = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    with os.fdopen(descriptor, "wb") as file:
        file.write(content)
        file.flush()
        os.fsync(descriptor)
    Path(temporary).replace(path)
