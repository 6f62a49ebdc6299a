"""`claimgraph corpus`"""

import sys
from typing import Annotated
from urllib.parse import unquote

import typer

from claimgraph.cli.options import AsOf, Json, Limit, rows_wanted
from claimgraph.cli.running import command, read, run
from claimgraph.cli.terminal import note_more, print_json, print_table, say, warn

app = typer.Typer(help="The sources that have been deposited.", no_args_is_help=True)

_URI_WIDTH = 60


@app.command("list")
def list_(
    source_type: Annotated[str | None, typer.Option(help="Only entries of this type.")] = None,
    limit: Limit = None,
    as_of: AsOf = None,
    as_json: Json = False,
) -> None:
    """List corpus entries, newest first."""
    with command(as_json):
        from claimgraph.platform.corpus import list_entries

        wanted = rows_wanted(limit, as_json)
        found, more = read(lambda reading: list_entries(reading, source_type, wanted), as_of)
        if as_json:
            print_json(found)
        else:
            print_table(
                ("entry", "type", "extraction", "claims", "source"),
                (
                    (
                        entry.entry_id[:8],
                        entry.source_type,
                        entry.extraction_status,
                        entry.particle_count,
                        _ending_of(unquote(entry.uri_r or "")),
                    )
                    for entry in found
                ),
            )
        note_more(more, len(found))


@app.command()
def cat(
    reference: Annotated[
        str, typer.Argument(metavar="ID", help="A snapshot, or an entry for its latest one.")
    ],
    raw: Annotated[bool, typer.Option("--raw", help="The bytes as they were deposited.")] = False,
    as_json: Json = False,
) -> None:
    """Print a source's text, exactly as extractors read it."""
    if raw and as_json:
        raise typer.BadParameter("--raw prints bytes, so it cannot go with --json")
    with command(as_json):
        from claimgraph.platform.corpus import read_source

        snapshot, content = run(lambda ctx: read_source(ctx, reference, raw))
        if as_json:
            print_json({**snapshot.model_dump(mode="json"), "text": content.decode()})
            return
        warn(f"Snapshot {snapshot.id}, {snapshot.size:,} bytes, SHA-256 {snapshot.content_hash}")
        if sys.stdout.isatty():
            say(content.decode(errors="replace"))
        else:
            sys.stdout.buffer.write(content)


def _ending_of(uri: str) -> str:
    return uri if len(uri) <= _URI_WIDTH else "…" + uri[1 - _URI_WIDTH :]
