"""Commands that extract or annotate again."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from claimgraph.cli.conflicts import print_check
from claimgraph.cli.corpus_reports import print_learning
from claimgraph.cli.options import DryRun, Json, Yes, given
from claimgraph.cli.running import command, exit_unless, run
from claimgraph.cli.terminal import (
    note_dry_run,
    one_line,
    print_json,
    print_notes,
    print_table,
    say,
    warn,
)
from claimgraph.domain.plurals import count

if TYPE_CHECKING:
    from claimgraph.platform.reindex import ReindexPlan, ReindexReport
    from claimgraph.platform.structure import StructureReport

app = typer.Typer()

_LISTED = 5


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


@app.command()
def reindex(
    entry_ids: Annotated[
        list[str] | None, typer.Option(metavar="A,B", help="Only these entries.")
    ] = None,
    source_type: Annotated[str | None, typer.Option(help="Only sources of this type.")] = None,
    extractor_id: Annotated[
        str | None, typer.Option(help="Only sources with a claim from this extractor.")
    ] = None,
    extractor_version: Annotated[
        str | None, typer.Option(help="Only sources with a claim from this extractor version.")
    ] = None,
    provider_model: Annotated[
        str | None,
        typer.Option(metavar="PROVIDER:MODEL", help="Only sources with a claim from this model."),
    ] = None,
    failed: Annotated[
        bool, typer.Option(help="With no scope given, also retry the sources that failed.")
    ] = True,
    dry_run: DryRun = False,
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="Report each source.")] = False,
    output: Annotated[Format, typer.Option("--format", help="`json` is --json.")] = Format.TEXT,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Extract again the sources that failed or whose claims are out of date, or those named."""
    as_json = as_json or output is Format.JSON
    with command(as_json):
        from claimgraph.platform.reindex import ReindexRequest, reindex

        # The standard writes an entry's id as `ce:ID`.
        named = entry_ids and [
            id_.strip().removeprefix("ce:")
            for group in entry_ids
            for id_ in group.split(",")
            if id_.strip()
        ]
        request = ReindexRequest(
            **given(
                entry_ids=named,
                source_type=source_type,
                extractor_id=extractor_id,
                extractor_version=extractor_version,
                provider_model=provider_model,
            ),
            include_failed=failed,
            dry_run=dry_run,
            verbose=verbose,
            confirmed=yes,
        )

        def show(plan: "ReindexPlan") -> None:
            warn(str(plan)) if as_json else _print_plan(plan, in_full=verbose or dry_run)

        report = run(lambda ctx: reindex(ctx, request, show))
        print_json(report) if as_json else _print_reindex(report)
        exit_unless(report.succeeded)


@app.command()
def structure(
    limit: Annotated[int | None, typer.Option(help="At most this many claims in this run.")] = None,
    rate_limit_per_minute: Annotated[
        int | None, typer.Option(help="At most this many calls a minute.")
    ] = None,
    structurizer_version: Annotated[
        str | None, typer.Option(help="Make anew the annotations that this version made.")
    ] = None,
    dry_run: DryRun = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Have the model find a predicate and an object for the claims that have none."""
    with command(as_json):
        from claimgraph.platform.structure import StructureRequest, structure

        request = StructureRequest(
            limit=limit,
            rate_limit_per_minute=rate_limit_per_minute,
            structurizer_version=structurizer_version,
            dry_run=dry_run,
            confirmed=yes,
        )
        report = run(lambda ctx: structure(ctx, request))
        print_json(report) if as_json else _print_structure(report)
        exit_unless(report.succeeded)


def _print_plan(plan: "ReindexPlan", in_full: bool) -> None:
    if in_full and plan.entries:
        print_table(
            ("entry", "why", "claims", "passages", "source"),
            (
                (s.entry_id[:8], s.why, s.particles, s.passages, s.source)
                for s in plan.snapshot_plans
            ),
        )
    say(str(plan) if plan.entries else "Nothing to reindex.")
    missing = [f"Its text is missing: {s.source} ({s.entry_id[:8]})." for s in plan.blobs_missing]
    skipped = [f"Skipped: {s.source} ({s.entry_id[:8]}). {s.message}" for s in plan.skipped]
    for lines in (missing, skipped):
        for line in lines[:_LISTED]:
            warn(one_line(line))
        if lines[_LISTED:]:
            warn(f"There are {len(lines) - _LISTED:,} more like these; --json lists them.")
    print_notes(plan.disclosures)


def _print_reindex(report: "ReindexReport") -> None:
    if report.dry_run:
        if report.estimate.usage.calls:
            say(f"It would take {report.estimate}.")
        note_dry_run(True)
    print_learning(report)
    if (done := report.extract) and done.complete:
        say(f"Superseded {count(done.superseded, 'old claim')}.")
        if done.kept:
            say(f"Kept {count(done.kept, 'old claim')} whose words no new claim quotes.")


def _print_structure(report: "StructureReport") -> None:
    if not report.backlog:
        say("No claim is waiting for a triple.")
    elif report.dry_run:
        runs = f", in {count(report.runs, 'run')}" if report.runs > 1 else ""
        say(f"Waiting for a triple: {count(report.backlog, 'claim')}{runs}.")
        say(f"They would take {report.estimate}.")
    else:
        say(
            f"In {count(report.usage.calls, 'call')} to {report.model}: {report.structured:,} "
            f"structured, {report.skipped:,} with no new triple, {report.failed:,} not answered."
        )
    coverage = report.coverage
    say(
        f"Of {count(coverage.claims, 'active claim')}, {coverage.with_triple:,} have a triple, and "
        f"{coverage.without_subject:,} cannot, as they are not said of one subject."
    )
    if report.conflicts:
        print_check(report.conflicts)
    print_notes(report.disclosures)
    if report.stopped:
        warn(f"Stopped. {report.stopped}")
    note_dry_run(report.dry_run)
