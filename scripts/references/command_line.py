"""Every command and its options."""

from collections.abc import Iterator
from typing import Any

import typer

from claimgraph.cli import app
from scripts.references import page, table

INTRODUCTION = """\
Every command takes `--json`. Results go to standard output, and progress and notes to standard
error. The exit status is 0 when done, 1 when failed or partly failed, and 2 for misuse. With
`--json`, a failure prints `{"error": {"code", "message", "hint"}}`.

An id may be shortened to any unique beginning. A time with no zone is UTC, and a bare date is the
start of that day."""


def render() -> str:
    return page("Commands", INTRODUCTION, *_sections(typer.main.get_command(app), "claimgraph"))


def _sections(command: Any, name: str) -> Iterator[str]:
    if children := getattr(command, "commands", None):
        for child_name, child in children.items():
            yield from _sections(child, f"{name} {child_name}")
        return
    yield f"## `{name}`\n\n{command.help}"
    rows = [
        (f"`{_usage(parameter)}`", parameter.help)
        for parameter in command.params
        if parameter.name != "as_json" and not parameter.hidden
    ]
    if rows:
        yield table(("Argument", "Meaning"), rows)


def _usage(parameter: Any) -> str:
    if parameter.param_type_name == "argument":
        return str(parameter.metavar or parameter.name.upper())
    value = "" if parameter.is_flag else f" {parameter.metavar or 'VALUE'}"
    return f"{parameter.opts[0]}{value}"
