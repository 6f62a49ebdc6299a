"""Output: results on stdout, progress on stderr. Stored text never drives the terminal."""

import json
import re
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import typer

from claimgraph.domain.progress import Advance, Reporter

if TYPE_CHECKING:
    from rich.progress import Progress

# Control characters other than tab and newline, and the marks that reverse the direction of text.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LARGEST_DRAWN_TABLE = 500


def safe(text: str) -> str:
    """The text with each unsafe character spelt out, in a form that JSON also reads."""
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def one_line(text: str) -> str:
    return " ".join(safe(text).split())


def say(text: str = "", bold: bool = False, dim: bool = False) -> None:
    typer.secho(safe(text), bold=bold or None, dim=dim or None)


def warn(text: str) -> None:
    print(safe(text), file=sys.stderr)


def print_json(value: Any) -> None:
    def as_plain(model: Any) -> Any:
        return model.model_dump(mode="json")

    indent = 2 if sys.stdout.isatty() else None
    print(safe(json.dumps(value, default=as_plain, ensure_ascii=False, indent=indent)))


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns on a terminal, and tab-separated ones in a pipe."""
    cells = [["" if cell is None else one_line(str(cell)) for cell in row] for row in rows]
    headings = [one_line(column) for column in columns]
    if not sys.stdout.isatty() or len(cells) > _LARGEST_DRAWN_TABLE:
        print("\n".join("\t".join(row) for row in [headings, *cells]))
        return
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(*(Column(Text(name), overflow="fold") for name in headings), box=None)
    for row in cells:
        table.add_row(*map(Text, row))
    Console().print(table)


def print_fields(fields: dict[str, object]) -> None:
    """`name: value` lines, without the empty ones."""
    shown = {name: value for name, value in fields.items() if value not in (None, "")}
    width = max(map(len, shown), default=0) + 1
    for name, value in shown.items():
        say(f"{name + ':':<{width}} {one_line(str(value))}")


def print_notes(disclosures: Iterable[str]) -> None:
    for disclosure in disclosures:
        warn(f"Note: {disclosure}")


def note_dry_run(dry_run: bool) -> None:
    if dry_run:
        warn("This was a dry run: nothing has changed.")


def note_more(more: bool, shown: int) -> None:
    if more:
        warn(f"Only the first {shown:,} are shown. Raise --limit for more.")


class TerminalReporter(Reporter):
    def __init__(self) -> None:
        self._bars: Progress | None = None
        self._lock = threading.Lock()

    def note(self, message: str) -> None:
        warn(message)

    def confirm(self, question: str) -> bool:
        return sys.stdin.isatty() and typer.confirm(safe(question), err=True)

    @contextmanager
    def progress(self, description: str, total: int | None = None) -> Iterator[Advance]:
        if not sys.stderr.isatty():
            yield lambda steps: None
            return
        with self._lock:
            bars = self._bars = self._bars or _new_bars()
            task = bars.add_task(description, total=total)
            bars.start()
        try:
            yield lambda steps: bars.advance(task, steps)
        finally:
            with self._lock:
                bars.remove_task(task)
                if not bars.tasks:
                    bars.stop()


def _new_bars() -> "Progress":
    from rich.console import Console
    from rich.progress import (
        BarColumn,
        MofNCompleteColumn,
        Progress,
        TextColumn,
        TimeElapsedColumn,
    )

    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
