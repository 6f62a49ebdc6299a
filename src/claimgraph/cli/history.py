"""`claimgraph diff`"""

from typing import Annotated

import typer

from claimgraph.cli.options import Json, Lens, Limit, given
from claimgraph.cli.running import command, read
from claimgraph.cli.terminal import one_line, print_json, print_notes, say

app = typer.Typer()


@app.command()
def diff(
    since: Annotated[str, typer.Option("--from", metavar="TIME", help="After this instant.")],
    until: Annotated[
        str | None, typer.Option("--to", metavar="TIME", help="Up to this one; by default, now.")
    ] = None,
    subject: Annotated[str | None, typer.Option(help="Only claims about it.")] = None,
    limit: Limit = None,
    lens: Lens = None,
    as_json: Json = False,
) -> None:
    """List what was learned, retired and disputed between two instants."""
    with command(as_json):
        from claimgraph.domain.limits import MAX_SELECTED
        from claimgraph.platform.history import DiffRequest, diff

        wanted = limit or (MAX_SELECTED if as_json else None)
        request = DiffRequest(**given(since=since, subject=subject, limit=wanted))
        found = read(lambda reading: diff(reading, request), until, lenses=lens)
        if as_json:
            print_json(found)
            return
        for sign, heading, total, claims in (
            ("+", "Learned", found.learned_count, found.learned),
            ("-", "Retired", found.retired_count, found.retired),
            ("!", "Disputed", found.disputed_count, found.disputed),
        ):
            say(f"{heading}: {total:,}", bold=True)
            for claim in claims:
                inferred = " (an inference)" if claim.premise_ids else ""
                say(f"  {sign} {claim.id[:8]}  {one_line(claim.content)}{inferred}")
                if sign == "-" and claim.id in found.fates:
                    say(f"      {one_line(str(found.fates[claim.id]))}", dim=True)
        print_notes(found.disclosures)
