"""Starting, recognising and ending Java processes, the same way on every platform."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import psutil

# The server outlives the command, so it gets no API keys, and no JAVA_TOOL_OPTIONS or NEO4J_CONF
# that was meant for another program.
_INHERITED = ("HOME", "PATH", "SYSTEMDRIVE", "SYSTEMROOT", "TEMP", "TMP", "TMPDIR", "USERPROFILE")

if sys.platform == "win32":
    _DETACHED = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    _ARGUMENT_ENCODING = "mbcs"
else:
    _DETACHED = 0
    _ARGUMENT_ENCODING = "utf-8"


def environment() -> dict[str, str]:
    """The few variables that Java is given."""
    inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    # In the plain C locale, Java cannot open a path that is not ASCII.
    return {**inherited, "LC_ALL": "C.UTF-8"}


def argument_file(arguments: Iterable[str]) -> bytes:
    """Encode arguments for `java @FILE`, which has no length limit and is not on process lists."""
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r"})
    lines = (f'"{argument.translate(escapes)}"\n' for argument in arguments)
    return "".join(lines).encode(_ARGUMENT_ENCODING)


def spawn(java: Path, arguments: Path, folder: Path, log: Path) -> psutil.Process:
    """Start Java apart from this process's terminal, signals and pipes."""
    with log.open("wb") as output:
        child = subprocess.Popen(
            [java, f"@{arguments}"],
            cwd=folder,
            env=environment(),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
            creationflags=_DETACHED,
        )
    process = psutil.Process(child.pid)
    # A parent that lives on must collect the exit status, or the server lingers as a zombie.
    threading.Thread(target=child.wait, daemon=True).start()
    return process


def recognise(pid: int, arguments: Path) -> psutil.Process | None:
    """That process, if it is a Java started from this argument file and not a reuse of its id."""
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        if process.cmdline()[1:] == [f"@{arguments}"]:
            return process
    return None


def search(arguments: Path) -> psutil.Process | None:
    """A Java started from this argument file whose id is not known."""
    return next(filter(None, (recognise(pid, arguments) for pid in psutil.pids())), None)


def has_exited(process: psutil.Process) -> bool:
    try:
        # A container may have no init to collect zombies. One has let go of its files and ports
        # when its last thread has gone.
        is_zombie = process.status() == psutil.STATUS_ZOMBIE
        return not process.is_running() or (is_zombie and process.num_threads() <= 1)
    except psutil.NoSuchProcess:
        return True


def end(process: psutil.Process, patience: float) -> None:
    """Ask the process to exit, kill it after `patience` seconds, and wait until it has gone.

    Windows cannot ask a detached process, so there it is killed at once.
    """
    deadline = time.monotonic() + patience
    with suppress(psutil.NoSuchProcess):
        if patience:
            process.terminate()
        while not has_exited(process):
            if time.monotonic() >= deadline:
                process.kill()
            time.sleep(0.02)
