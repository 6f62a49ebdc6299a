"""`claimgraph events`"""

from typing import TYPE_CHECKING, Annotated

import typer

from claimgraph.cli.options import AsOf, Json, given, upper
from claimgraph.cli.running import command, read
from claimgraph.cli.terminal import note_more, print_fields, print_json, print_table, say

if TYPE_CHECKING:
    from claimgraph.domain.records import Event

app = typer.Typer(help="The log of every change to the store.", no_args_is_help=True)


@app.command("list")
def list_(
    particle: Annotated[str | None, typer.Option(help="Only those that touched it.")] = None,
    subject: Annotated[str | None, typer.Option(help="Only those that touched it.")] = None,
    entry: Annotated[str | None, typer.Option(help="Only those that touched it.")] = None,
    event_type: Annotated[str | None, typer.Option("--type", help="Only this type.")] = None,
    limit: Annotated[int | None, typer.Option(help="At most this many: 50 if unset.")] = None,
    as_of: AsOf = None,
    as_json: Json = False,
) -> None:
    """List events, newest first."""
    with command(as_json):
        from claimgraph.platform.events import EventFilter, list_events

        which = EventFilter(
            **given(
                particle=particle, subject=subject, entry=entry, type=upper(event_type), limit=limit
            )
        )
        found, more = read(lambda reading: list_events(reading, which), as_of)
        if as_json:
            print_json(found)
        else:
            print_table(
                ("id", "seq", "at", "type", "actor", "changes"),
                (
                    (e.id[:8], e.seq, f"{e.at:%Y-%m-%d %H:%M:%SZ}", e.type, e.actor, _changes(e))
                    for e in found
                ),
            )
        note_more(more, len(found))


@app.command()
def show(
    event_id: Annotated[str, typer.Argument(metavar="ID", help="Its id, or how its id begins.")],
    as_of: AsOf = None,
    as_json: Json = False,
) -> None:
    """Show an event and the records that it touched."""
    with command(as_json):
        from claimgraph.platform.events import show_event

        event = read(lambda reading: show_event(reading, event_id), as_of)
        if as_json:
            print_json(event)
            return
        print_fields(
            {
                "Event": f"{event.type}, number {event.seq}",
                "Id": event.id,
                "At": event.at,
                "Actor": event.actor,
                "Reason": event.reason,
                "Changes": _changes(event),
            }
        )
        say()
        print_table(("kind", "id", "status"), ((t.kind, t.id, t.status) for t in event.touched))


def _changes(event: "Event") -> str:
    return ", ".join(f"{name} {number:,}" for name, number in event.payload.items())
