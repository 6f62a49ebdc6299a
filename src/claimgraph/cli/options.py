"""Options that several commands take."""

from typing import Annotated, Any

import typer

Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Skip any prompt.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show the effect, and change nothing.")]
Reason = Annotated[str | None, typer.Option(help="Why, for the event log.")]
AsOf = Annotated[
    str | None,
    typer.Option(metavar="TIME", help="See the store as it was at this ISO 8601 date or time."),
]
On = Annotated[
    str | None, typer.Option(metavar="TIME", help="Only claims that held in the world then.")
]
During = Annotated[
    str | None,
    typer.Option(metavar="PERIOD", help="The same, at any time in 2021, 2021-06 or 2019..2021."),
]
Lens = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME", help="Trust as this lens does, in place of the adopted ones."),
]
Limit = Annotated[
    int | None,
    typer.Option(min=1, help="At most this many. By default 100 in a table, and all as JSON."),
]

_TABLE_ROWS = 100


def rows_wanted(limit: int | None, as_json: bool) -> int | None:
    return limit or (None if as_json else _TABLE_ROWS)


def given(**values: Any) -> dict[str, Any]:
    """The options that were given, so that the request model supplies the defaults."""
    return {name: value for name, value in values.items() if value is not None}


def upper(choice: str | None) -> str | None:
    return choice and choice.upper().replace("-", "_")
