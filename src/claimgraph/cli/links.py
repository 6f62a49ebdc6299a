"""`claimgraph links add`, `remove` and `list`"""

from typing import TYPE_CHECKING, Annotated

import typer

from claimgraph.cli import equivalents
from claimgraph.cli.choices import chosen
from claimgraph.cli.narrative import claim_line
from claimgraph.cli.options import AsOf, Json, Reason, Yes, given
from claimgraph.cli.running import command, read, run
from claimgraph.cli.terminal import one_line, print_json, print_table, say
from claimgraph.domain.plurals import count

if TYPE_CHECKING:
    from claimgraph.domain.relations import Relation, RelationKind
    from claimgraph.platform.relations import Links

app = typer.Typer(help="Typed relations between claims.", no_args_is_help=True)
app.add_typer(equivalents.app)

_KINDS = "co-evidential, part-of, sequence-in, endorses or disputes"
From = Annotated[
    str, typer.Argument(metavar="A", help="The part, the earlier claim or the stance.")
]
To = Annotated[
    str, typer.Argument(metavar="B", help="The whole, the later claim or the stance's target.")
]


@app.command()
def add(
    from_id: From,
    to_id: To,
    kind: Annotated[str, typer.Option("--type", help=f"One of {_KINDS}.")] = "co-evidential",
    confidence: Annotated[
        float | None, typer.Option(help="How sure the link is. From 0 to 1, by default 1.")
    ] = None,
    holder: Annotated[
        str | None,
        typer.Option(help="Who takes a stance. By default A's stance:holder, author or subject."),
    ] = None,
    magnitude: Annotated[
        float | None, typer.Option(help="How strongly a stance is held, from 0 to 1.")
    ] = None,
    reason: Reason = None,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Relate claim A to claim B."""
    with command(as_json):
        from claimgraph.platform.relations import LinkRequest, add_link

        details = given(confidence=confidence, holder=holder, magnitude=magnitude, reason=reason)
        request = LinkRequest(from_id=from_id, to_id=to_id, kind=_kind(kind), **details)
        change = run(lambda ctx: add_link(ctx, request))
        if as_json:
            print_json(change)
        elif change.relation:
            say(f"{'Linked' if change.event_id else 'Already linked'}: {_line(change.relation)}")


@app.command()
def remove(
    from_id: From,
    to_id: To,
    kind: Annotated[
        str | None, typer.Option("--type", help=f"One of {_KINDS}, if the pair has several.")
    ] = None,
    reason: Reason = None,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """End the relation from claim A to claim B. It stays in the history."""
    with command(as_json):
        from claimgraph.platform.relations import UnlinkRequest, remove_link

        details = given(kind=kind and _kind(kind), reason=reason)
        request = UnlinkRequest(from_id=from_id, to_id=to_id, **details)
        change = run(lambda ctx: remove_link(ctx, request))
        if as_json:
            print_json(change)
        elif change.relation:
            say(f"Removed: {_line(change.relation)}")
        else:
            say("Nothing to remove: there is no such link.")


@app.command("list")
def list_(
    particle_id: Annotated[str, typer.Argument(metavar="ID", help="Its id, or how its id begins.")],
    kind: Annotated[str | None, typer.Option(help=f"Only one of {_KINDS}.")] = None,
    as_of: AsOf = None,
    as_json: Json = False,
) -> None:
    """Show a claim's direct relations and its whole co-evidential group."""
    with command(as_json):
        from claimgraph.platform.relations import LinksRequest, list_links

        request = LinksRequest(id=particle_id, **given(kind=kind and _kind(kind, "--kind")))
        found = read(lambda reading: list_links(reading, request), as_of)
        print_json(found) if as_json else _print_links(found)


def _kind(word: str, flag: str = "--type") -> "RelationKind":
    from claimgraph.domain.relations import RelationKind

    return chosen(flag, word, RelationKind)


def _line(relation: "Relation") -> str:
    ends = f"{relation.from_id[:8]} {relation.kind} {relation.to_id[:8]}"
    return ", ".join(filter(None, (ends, _details(relation))))


def _details(relation: "Relation") -> str:
    told = {
        "confidence": None if relation.confidence == 1 else relation.confidence,
        "holder": relation.holder,
        "magnitude": relation.magnitude,
    }
    return one_line(", ".join(f"{name} {value}" for name, value in given(**told).items()))


def _print_links(found: "Links") -> None:
    own_id = found.particle.id
    named = {particle.id: particle for particle in found.particles}

    def row(relation: "Relation") -> tuple[str, ...]:
        other_id = relation.other_end(own_id)
        arrow = "<" * relation.runs(other_id, own_id) + "-" + ">" * relation.runs(own_id, other_id)
        other = claim_line(named[other_id])
        return relation.kind, arrow, other, relation.created_by, _details(relation)

    say(claim_line(found.particle), bold=True)
    if found.relations:
        print_table(("relation", "way", "claim", "made by", "details"), map(row, found.relations))
    else:
        say("No relations.")
    if found.group:
        say(f"\nCo-evidential with {count(len(found.group), 'believed claim')}:")
        for member_id in found.group:
            say(f"  {claim_line(named[member_id])}")
