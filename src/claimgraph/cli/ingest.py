"""Commands that bring claims in."""

import io
import sys
from typing import TYPE_CHECKING, Annotated, Any

import typer

from claimgraph.cli import reports
from claimgraph.cli.changes import print_lookup_counts
from claimgraph.cli.conflicts import print_check
from claimgraph.cli.corpus_reports import print_learning
from claimgraph.cli.interfaces import DEFAULT_HOST, DEFAULT_PORT, Port, serve_on
from claimgraph.cli.options import Json, Yes, given, upper
from claimgraph.cli.running import command, exit_unless, run
from claimgraph.cli.terminal import print_json

if TYPE_CHECKING:
    from claimgraph.platform.capture import DepositRequest

app = typer.Typer()

Sources = Annotated[
    list[str] | None,
    typer.Argument(metavar="PATH|URL...", help="Files, folders and URLs, or - for standard input."),
]
Text = Annotated[str | None, typer.Option(help="This text, in place of a file.")]
Date = Annotated[
    str | None,
    typer.Option(metavar="YYYY-MM-DD", help="When the files were published, whatever they say."),
]
SourceType = Annotated[str | None, typer.Option(help="Overrides the type that is detected.")]
Tags = Annotated[list[str] | None, typer.Option(metavar="A,B", help="Tags for the entries.")]
Visibility = Annotated[
    str | None,
    typer.Option(metavar="LABEL", help="Who may see them. A new source is `shared` by default."),
]
DepositedBy = Annotated[str | None, typer.Option(help="Who the deposit is attributed to.")]
Link = Annotated[
    bool | None,
    typer.Option(
        "--link/--no-link",
        help="Look the subjects' names up outside. By default, only those from public pages.",
        show_default=False,
    ),
]
Mutability = Annotated[
    str | None,
    typer.Option(
        metavar="CLASS",
        help="MUTABLE: a new version replaces the old. APPEND_ONLY: it adds to it. STABLE: each "
        "version stands. EPHEMERAL: nothing is kept but the claims.",
    ),
]
FetchPolicy = Annotated[
    str | None, typer.Option(metavar="LAZY|NEVER", help="Whether it may be read again later.")
]
ForceRefetch = Annotated[
    bool, typer.Option("--force-refetch", help="Extract it anew, even if it is unchanged.")
]


@app.command()
def add(
    sources: Sources = None,
    text: Text = None,
    date: Date = None,
    source_type: SourceType = None,
    tags: Tags = None,
    visibility: Visibility = None,
    deposited_by: DepositedBy = None,
    mutability: Mutability = None,
    fetch_policy: FetchPolicy = None,
    force_refetch: ForceRefetch = False,
    link: Link = None,
    serve: Annotated[bool, typer.Option("--serve", help="Then serve the store.")] = False,
    port: Port = DEFAULT_PORT,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Deposit sources, extract their claims, and say what was learned."""
    with command(as_json):
        from claimgraph.platform.add import add

        request = _request(
            sources,
            text,
            tags,
            date=date,
            source_type=source_type,
            visibility=visibility,
            deposited_by=deposited_by,
            mutability=upper(mutability),
            fetch_policy=upper(fetch_policy),
            force_refetch=force_refetch,
        )
        report = run(lambda ctx: add(ctx, request, confirmed=yes, link=link))
        print_json(report) if as_json else reports.print_add(report, serve)
        if serve:
            serve_on(DEFAULT_HOST, port)
        exit_unless(report.succeeded)


@app.command()
def deposit(
    sources: Sources = None,
    text: Text = None,
    date: Date = None,
    source_type: SourceType = None,
    tags: Tags = None,
    visibility: Visibility = None,
    deposited_by: DepositedBy = None,
    mutability: Mutability = None,
    fetch_policy: FetchPolicy = None,
    force_refetch: ForceRefetch = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Put Markdown, text, HTML or PDF into the corpus, to extract later."""
    with command(as_json):
        from claimgraph.platform.learning import deposit_only

        request = _request(
            sources,
            text,
            tags,
            date=date,
            source_type=source_type,
            visibility=visibility,
            deposited_by=deposited_by,
            mutability=upper(mutability),
            fetch_policy=upper(fetch_policy),
            force_refetch=force_refetch,
        )
        report = run(lambda ctx: deposit_only(ctx, request, confirmed=yes))
        if as_json:
            print_json(report)
        else:
            reports.print_deposit(report)
            print_learning(report)
        exit_unless(report.succeeded and report.extraction_succeeded)


@app.command()
def extract(
    entry: Annotated[str | None, typer.Argument(help="A corpus entry's id.")] = None,
    all_pending: Annotated[
        bool, typer.Option("--all-pending", help="Every entry that is pending or has failed.")
    ] = False,
    estimate: Annotated[
        bool, typer.Option("--estimate", help="Print the cost, and extract nothing.")
    ] = False,
    link: Link = None,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Derive claims from deposited sources."""
    if (entry is None) != all_pending:
        raise typer.BadParameter("give either an entry or --all-pending")
    with command(as_json):
        from claimgraph.platform.add import extract_and_link
        from claimgraph.platform.extract import ExtractRequest

        request = ExtractRequest(entry=entry, estimate_only=estimate, confirmed=yes)
        report = run(lambda ctx: extract_and_link(ctx, request, link))
        if as_json:
            print_json(report)
        elif estimate:
            reports.print_estimate(report)
        else:
            reports.print_extract(report)
            print_lookup_counts(report.lookups)
            if report.conflicts:
                print_check(report.conflicts)
        exit_unless(report.succeeded)


@app.command("assert")
def assert_(
    file: Annotated[
        typer.FileBinaryRead,
        typer.Argument(metavar="FILE|-", help="One JSON assertion on each line."),
    ],
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Assert claims directly, from JSON Lines of any length."""
    with command(as_json):
        from claimgraph.domain.assertions import read_json_lines
        from claimgraph.platform.assertions import assert_each

        # Bytes that are not UTF-8 survive as far as validation, which refuses that line alone.
        # A buffer of our own, as Python cannot exit while a thread waits on that of stdin.
        stream = io.BufferedReader(file.raw) if isinstance(file, io.BufferedReader) else file
        lines = io.TextIOWrapper(stream, encoding="utf-8-sig", errors="surrogateescape")
        report = run(lambda ctx: assert_each(ctx, read_json_lines(lines), confirmed=yes))
        print_json(report) if as_json else reports.print_assert(report)
        exit_unless(not report.rejected)


def _request(
    sources: list[str] | None, text: str | None, tags: list[str] | None, **options: Any
) -> "DepositRequest":
    from claimgraph.domain.limits import MAX_SOURCE_BYTES
    from claimgraph.platform.capture import DepositRequest

    pasted = None if text is None else text.encode(errors="surrogateescape")
    if sources == ["-"] and text is None:
        sources, pasted = None, sys.stdin.buffer.read(MAX_SOURCE_BYTES + 1)
    split_tags = [tag for group in tags or () for tag in group.split(",") if tag.strip()]
    return DepositRequest(**given(sources=sources, text=pasted, tags=split_tags, **options))
