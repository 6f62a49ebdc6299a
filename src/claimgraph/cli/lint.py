"""Commands that report on the health of the store."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from claimgraph.cli.options import AsOf, Json, Lens, Yes, given
from claimgraph.cli.running import command, exit_unless, run
from claimgraph.cli.terminal import print_fields, print_json, print_notes, print_table, say

if TYPE_CHECKING:
    from claimgraph.platform.quality import QualityReport

app = typer.Typer()


class Format(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    JSON = "json"


Semantic = Annotated[
    bool, typer.Option("--semantic", help="Also run the slow checks, and those that need a model.")
]
MaxCalls = Annotated[
    int | None,
    typer.Option(min=0, help="With --semantic, the most model calls of each check. By default 20."),
]


@app.command()
def lint(
    fix: Annotated[
        bool,
        typer.Option(
            "--fix",
            help="Mark stale the claims that have expired or lost their source or a premise, and "
            "check the unchecked claims for conflicts.",
        ),
    ] = False,
    semantic: Semantic = False,
    max_calls: MaxCalls = None,
    entry: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Only this source. Repeatable.")
    ] = None,
    subject: Annotated[
        list[str] | None, typer.Option(metavar="ID|NAME", help="Only this subject. Repeatable.")
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=0, help="List this many findings of each type. By default 20.")
    ] = None,
    form: Annotated[
        Format, typer.Option("--format", case_sensitive=False, help="How to print the report.")
    ] = Format.TEXT,
    as_of: AsOf = None,
    lens: Lens = None,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Check the store for stale, unsupported and conflicting claims. Only --fix changes it."""
    if fix and (as_of or lens):
        raise typer.BadParameter("--fix acts on the present, so it takes no --as-of or --lens.")
    as_json |= form is Format.JSON
    with command(as_json):
        from claimgraph.cli.lint_report import print_markdown, print_report
        from claimgraph.domain.view import View
        from claimgraph.platform import lint as linting

        options = given(entries=entry, subjects=subject, max_calls=max_calls, limit=limit)
        request = linting.LintRequest(semantic=semantic, **options)
        view = View(**given(as_of=as_of, lenses=lens))
        report = run(
            lambda ctx: linting.fix(ctx, request, yes) if fix else linting.lint(ctx, request, view)
        )
        if as_json:
            print_json(report)
        else:
            print_markdown(report) if form is Format.MARKDOWN else print_report(report)
        exit_unless(not report.failed)


@app.command()
def quality(
    groups: Annotated[
        int | None, typer.Option(min=0, help="List this many co-evidential groups. By default 10.")
    ] = None,
    as_of: AsOf = None,
    lens: Lens = None,
    as_json: Json = False,
) -> None:
    """Count the claims by origin, confidence and completeness."""
    with command(as_json):
        from claimgraph.domain.view import View
        from claimgraph.platform.quality import QualityRequest, measure_quality

        request = QualityRequest(**given(groups=groups))
        view = View(**given(as_of=as_of, lenses=lens))
        report = run(lambda ctx: measure_quality(ctx, request, view))
        print_json(report) if as_json else _print_quality(report)


def _print_quality(report: "QualityReport") -> None:
    def part(number: int, whole: int) -> str:
        return f"{number:,} ({number / whole:.0%})" if whole else "0"

    print_fields(
        {
            "Believed claims": f"{report.believed:,}",
            "With a subject": part(report.with_subject, report.believed),
            "With a quote": part(report.with_quote, report.believed),
            "With a triple": part(report.with_triple, report.believed),
            "Not checked for conflicts": f"{report.unchecked:,}",
            "Open conflicts": f"{report.open_conflicts:,}",
            "Sources pending": f"{report.pending_sources:,}",
            "Sources failed": f"{report.failed_sources:,}",
            "Co-evidential groups": f"{report.group_count:,}",
        }
    )
    tables: dict[tuple[str, ...], list[tuple[object, ...]]] = {
        ("Status", "Reason", "Claims"): [
            (each.status, each.reason, f"{each.claims:,}") for each in report.by_status
        ]
    }
    for heading, shares in (
        ("Extractor", report.by_extractor),
        ("Model", report.by_model),
        ("Calibration", report.by_calibration_source),
    ):
        tables[heading, "Claims", "Mean confidence", "Subject", "Quote", "Triple"] = [
            (
                each.name or "(none)",
                part(each.claims, report.believed),
                f"{each.mean_confidence:.2f}",
                *(
                    f"{n / each.claims:.0%}"
                    for n in (each.with_subject, each.with_quote, each.with_triple)
                ),
            )
            for each in shares
        ]
    tables["Confidence", "Stated", "Effective"] = [
        (f"{band.low:.1f}–{band.high:.1f}", f"{band.stated:,}", f"{band.effective:,}")
        for band in report.confidence
        if band.stated or band.effective
    ]
    tables["Group", "Merged", "Alone", "Id", "Claim"] = [
        (
            number,
            f"{group.merged_confidence:.2f}",
            f"{member.effective_confidence:.2f}",
            member.id[:8],
            member.content,
        )
        for number, group in enumerate(report.groups, 1)
        for member in group.members
    ]
    for columns, rows in tables.items():
        if rows:
            say()
            print_table(columns, rows)
    print_notes(report.disclosures)
