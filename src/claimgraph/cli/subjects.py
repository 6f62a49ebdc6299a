"""`claimgraph subjects`"""

from typing import TYPE_CHECKING, Annotated

import typer

from claimgraph.cli.options import AsOf, Json, Limit, rows_wanted
from claimgraph.cli.running import command, read
from claimgraph.cli.terminal import note_more, print_fields, print_json, print_table, say

if TYPE_CHECKING:
    from claimgraph.platform.subjects import SubjectDetail

app = typer.Typer(help="The things that claims are about.", no_args_is_help=True)


@app.command("list")
def list_(
    phantoms_only: Annotated[
        bool, typer.Option("--phantoms-only", help="Only those with no active claim.")
    ] = False,
    limit: Limit = None,
    as_of: AsOf = None,
    as_json: Json = False,
) -> None:
    """List subjects by name."""
    _print_subjects(None, phantoms_only, limit, as_of, as_json)


@app.command()
def search(
    text: Annotated[str, typer.Argument(help="Part of a name or alias.")],
    limit: Limit = None,
    as_of: AsOf = None,
    as_json: Json = False,
) -> None:
    """Find subjects by name, best fit first."""
    _print_subjects(text, False, limit, as_of, as_json)


@app.command()
def show(
    subject: Annotated[str, typer.Argument(help="An id, a name or NAMESPACE:ID.")],
    limit: Limit = None,
    as_of: AsOf = None,
    as_json: Json = False,
) -> None:
    """Show a subject and its active claims."""
    with command(as_json):
        from claimgraph.platform.subjects import show_subject

        wanted = rows_wanted(limit, as_json)
        found = read(lambda reading: show_subject(reading, subject, wanted), as_of)
        if as_json:
            print_json(found)
        else:
            _print_subject(found)
        note_more(found.particle_count > len(found.particles), len(found.particles))


def _print_subjects(
    text: str | None, phantoms_only: bool, limit: int | None, as_of: str | None, as_json: bool
) -> None:
    with command(as_json):
        from claimgraph.platform.subjects import SubjectFilter, list_subjects

        which = SubjectFilter(search=text, phantoms_only=phantoms_only)
        wanted = rows_wanted(limit, as_json)
        found, more = read(lambda reading: list_subjects(reading, which, wanted), as_of)
        if as_json:
            print_json(found)
        else:
            print_table(
                ("id", "claims", "name", "which one"),
                ((s.id[:8], s.particle_count, s.canonical_name, s.distinction) for s in found),
            )
        note_more(more, len(found))


def _print_subject(subject: "SubjectDetail") -> None:
    print_fields(
        {
            "Subject": subject.canonical_name,
            "Id": subject.id,
            "Description": subject.description,
            "Class": subject.subject_class,
            "Also called": "; ".join(subject.aliases),
            "Falls under": ", ".join(subject.broader_ids),
            "Ruled out": ", ".join(subject.ruled_out_ids),
            "Merged in": "; ".join(f"{each.name} ({each.id[:8]})" for each in subject.merged),
            "Claims": f"{subject.particle_count:,}",
        }
    )
    tables: dict[tuple[str, ...], list[tuple[object, ...]]] = {
        ("outside id", "confidence", "pinned by", "why"): [
            (x.key, "confirmed" if x.confirmed else f"{x.confidence:.2f}", x.pinned_by, x.why)
            for x in subject.external_ids
        ],
        ("looked up in", "outcome", "on", "why"): [
            (x.authority, x.outcome, x.at.date(), x.why) for x in subject.lookups
        ],
        ("candidate", "chance", "label", "description"): [
            (x.key, f"{x.confidence:.2f}", x.label, x.description) for x in subject.candidates
        ],
        ("id", "confidence", "sources", "claim"): [
            (p.id[:8], f"{p.effective_confidence:.2f}", p.source_count, p.content)
            for p in subject.particles
        ],
    }
    for columns, rows in tables.items():
        if rows:
            say()
            print_table(columns, rows)
