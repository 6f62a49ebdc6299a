"""`claimgraph subjects`"""

from typing import Annotated

import typer

from claimgraph.cli.options import AsOf, Json, Limit, rows_wanted
from claimgraph.cli.running import command, read
from claimgraph.cli.terminal import note_more, print_fields, print_json, print_table, say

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
            print_fields(
                {
                    "Subject": found.canonical_name,
                    "Id": found.id,
                    "Also called": "; ".join(found.aliases),
                    "Outside ids": ", ".join(external.key for external in found.external_ids),
                    "Claims": f"{found.particle_count:,}",
                }
            )
            say()
            print_table(
                ("id", "confidence", "sources", "claim"),
                (
                    (p.id[:8], f"{p.effective_confidence:.2f}", p.source_count, p.content)
                    for p in found.particles
                ),
            )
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
                ("id", "claims", "name", "outside ids"),
                (
                    (
                        subject.id[:8],
                        subject.particle_count,
                        subject.canonical_name,
                        ", ".join(external.key for external in subject.external_ids),
                    )
                    for subject in found
                ),
            )
        note_more(more, len(found))
