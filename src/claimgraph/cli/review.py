"""Commands that settle conflicts."""

from typing import Annotated

import typer

from claimgraph.cli import conflicts
from claimgraph.cli.options import AsOf, DryRun, Json, Lens, Yes, given, upper
from claimgraph.cli.running import command, confirm, read, run
from claimgraph.cli.terminal import one_line, print_json, say, warn
from claimgraph.domain.plurals import count

app = typer.Typer()

_LISTED = 20


@app.command()
def review(
    conflict: Annotated[
        str | None, typer.Argument(help="A conflict's id; by default, all.")
    ] = None,
    action: Annotated[
        str | None,
        typer.Option(
            metavar="RESOLUTION",
            help="PREFER_A, PREFER_B, BOTH_VALID, SAME_CLAIM, NOT_A_CONFLICT or DEFER.",
        ),
    ] = None,
    prefer: Annotated[
        str | None, typer.Option(metavar="ID", help="The side that is right, of any number.")
    ] = None,
    between: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Rule on these sides only. Repeat it.")
    ] = None,
    note: Annotated[str | None, typer.Option("--note", "--reason", help="Why.")] = None,
    bulk: Annotated[bool, typer.Option("--bulk", help="Apply --action to every conflict.")] = False,
    check: Annotated[
        bool, typer.Option("--check", help="Check the claims that are waiting for it.")
    ] = False,
    recheck: Annotated[
        bool, typer.Option("--recheck", help="Check every claim again, as with a new judge.")
    ] = False,
    limit: Annotated[
        int | None, typer.Option(min=1, help=f"At most this many: {_LISTED}, or all as JSON.")
    ] = None,
    as_of: AsOf = None,
    lens: Lens = None,
    dry_run: DryRun = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """List the open conflicts with each side's evidence, or rule on them."""
    ruling, checking = bool(action or prefer), check or recheck
    if ruling and bulk == bool(conflict):
        raise typer.BadParameter("to rule, give either a conflict or --bulk")
    if not ruling and (bulk or between or note or dry_run):
        raise typer.BadParameter("give --action or --prefer")
    if (ruling or checking) and (as_of or lens or (ruling and checking)):
        raise typer.BadParameter("list, check or rule: one at a time")
    with command(as_json):
        if checking:
            _check(recheck, yes, as_json)
        elif ruling:
            from claimgraph.platform import review

            options = given(resolution=upper(action), prefer=prefer, between=between, note=note)
            request = review.ReviewRequest(**options, dry_run=dry_run)
            if bulk and not dry_run:
                confirm(f"Apply {request.resolution} to every open conflict?", yes)
            report = run(lambda ctx: review.review(ctx, conflict, request))
            print_json(report) if as_json else conflicts.print_review(report)
        else:
            from claimgraph.platform.conflicts import show_conflicts

            wanted = limit or (None if as_json else _LISTED)
            found = read(lambda seen: show_conflicts(seen, conflict, wanted), as_of, lenses=lens)
            print_json(found) if as_json else conflicts.print_conflicts(found)


def _check(again: bool, confirmed: bool, as_json: bool) -> None:
    from claimgraph.platform.checking import check_now

    report = run(lambda ctx: check_now(ctx, again, confirmed))
    if as_json:
        print_json(report)
        return
    conflicts.print_check(report)
    if not report.opened:
        say(f"No new conflict was found by {' or '.join(report.judges)}.")


@app.command()
def reconcile(
    dry_run: DryRun = False,
    verbose: Annotated[bool, typer.Option("--verbose", help="List every demotion.")] = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Retire the claims that a document's successor contradicts."""
    with command(as_json):
        from claimgraph.platform.reconcile import reconcile

        report = run(lambda ctx: reconcile(ctx, dry_run))
        if as_json:
            print_json(report)
            return
        say(
            f"{'Would demote' if dry_run else 'Demoted'} {len(report.demoted):,} of "
            f"{count(report.claims_examined, 'claim')} in "
            f"{count(report.superseded_documents, 'superseded document')}."
        )
        shown = report.demoted if verbose or dry_run else report.demoted[:_LISTED]
        for each in shown:
            say(f"  {each.particle_id[:8]}  {one_line(each.content)}")
            say(f"    replaced by: {one_line(each.replaced_by)}", dim=True)
        if len(shown) < len(report.demoted):
            warn(f"Only the first {len(shown)} are shown. `events list` leads to the rest.")
