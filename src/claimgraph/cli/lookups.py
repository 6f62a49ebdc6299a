"""The `claimgraph subjects` commands that ask the catalogues."""

from typing import Annotated

import typer

from claimgraph.cli.changes import print_change, print_resolutions
from claimgraph.cli.options import DryRun, Json, Reason, Yes
from claimgraph.cli.running import command, exit_unless, run
from claimgraph.cli.terminal import note_dry_run, print_json

app = typer.Typer()

MaxCalls = Annotated[int | None, typer.Option(help="Stop after this many requests.")]
AllLabels = Annotated[
    bool, typer.Option("--all-labels", help="Also send what is known only under private labels.")
]


@app.command()
def resolve(
    subjects: Annotated[
        list[str] | None, typer.Argument(help="These subjects. By default, all that are waiting.")
    ] = None,
    again: Annotated[
        bool, typer.Option("--again", help="Also those that an earlier look-up left unpinned.")
    ] = False,
    all_labels: AllLabels = False,
    max_calls: MaxCalls = None,
    reason: Reason = None,
    dry_run: DryRun = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Send unpinned names to Wikidata, Numista and GitHub, and pin the clear ones."""
    with command(as_json):
        from claimgraph.platform.lookups import ResolveRequest, resolve

        request = ResolveRequest(
            subjects=tuple(subjects or ()),
            again=again,
            all_labels=all_labels,
            max_calls=max_calls,
            reason=reason,
            dry_run=dry_run,
        )
        report = run(lambda ctx: resolve(ctx, request))
        print_json(report) if as_json else print_resolutions(report)
        note_dry_run(dry_run)
        exit_unless(not report.failed)


@app.command()
def fix_labels(
    all_labels: AllLabels = False,
    max_calls: MaxCalls = None,
    reason: Reason = None,
    dry_run: DryRun = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Fetch labels, classes and aliases for the ids that sources gave."""
    with command(as_json):
        from claimgraph.platform.labels import FixLabelsRequest, fix_labels

        request = FixLabelsRequest(
            all_labels=all_labels, max_calls=max_calls, reason=reason, dry_run=dry_run
        )
        change = run(lambda ctx: fix_labels(ctx, request))
        print_json(change) if as_json else print_change(change)
        exit_unless(not change.failed)
