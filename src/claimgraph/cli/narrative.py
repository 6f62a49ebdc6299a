"""`claimgraph particle narrative`"""

from typing import TYPE_CHECKING, Annotated

import typer

from claimgraph.cli.options import AsOf, Json
from claimgraph.cli.running import command, read
from claimgraph.cli.terminal import one_line, print_json, print_notes, say

if TYPE_CHECKING:
    from claimgraph.domain.records import Particle
    from claimgraph.platform.narratives import Narrative

app = typer.Typer()


@app.command()
def narrative(
    particle_id: Annotated[str, typer.Argument(metavar="ID", help="The whole, or any member.")],
    as_of: AsOf = None,
    as_json: Json = False,
) -> None:
    """Read the parts of a whole, or a sequence of claims, in order."""
    with command(as_json):
        from claimgraph.platform.narratives import read_narrative

        found = read(lambda reading: read_narrative(reading, particle_id), as_of)
        print_json(found) if as_json else _print_narrative(found)


def claim_line(particle: "Particle") -> str:
    """A claim's short id and wording, with its status unless it is believed."""
    retired = "" if particle.status == "ACTIVE" else f"[{particle.status}] "
    return f"{particle.id[:8]}  {retired}{one_line(particle.content)}"


def _print_narrative(found: "Narrative") -> None:
    if found.whole:
        say(claim_line(found.whole), bold=True)
    width = len(str(len(found.members)))
    sequence: int | None = 1
    for member in found.members:
        if member.sequence != sequence:
            sequence = member.sequence
            say(f"\nSequence {sequence}:" if sequence else "\nUnordered:")
        place = f"{member.position}." if member.position else "-"
        say(f"{place:>{width + 2}} {claim_line(member.particle)}")
        for new in member.replaced_by:
            say(f"{'':{width + 5}}replaced by {new.id[:8]}  {one_line(new.content)}")
    print_notes(found.disclosures)
