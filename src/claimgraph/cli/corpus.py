"""`claimgraph corpus`"""

import sys
from pathlib import Path
from typing import Annotated
from urllib.parse import unquote

import typer

from claimgraph.cli import corpus_reports as reports
from claimgraph.cli.options import AsOf, DryRun, Json, Limit, Reason, Yes, given, rows_wanted
from claimgraph.cli.running import command, confirm, exit_unless, read, run, run_read
from claimgraph.cli.terminal import (
    note_dry_run,
    note_more,
    one_line,
    print_json,
    print_notes,
    print_table,
    say,
    warn,
)

app = typer.Typer(help="The sources that have been deposited.", no_args_is_help=True)

Entry = Annotated[
    str, typer.Argument(help="An entry's id, or a URI or path for every entry at that address.")
]

_URI_WIDTH = 60


@app.command("list")
def list_(
    source_type: Annotated[str | None, typer.Option(help="Only entries of this type.")] = None,
    limit: Limit = None,
    as_of: AsOf = None,
    as_json: Json = False,
) -> None:
    """List corpus entries, newest first."""
    with command(as_json):
        from claimgraph.platform.corpus import list_entries

        wanted = rows_wanted(limit, as_json)
        found, more = read(lambda reading: list_entries(reading, source_type, wanted), as_of)
        if as_json:
            print_json(found)
        else:
            print_table(
                ("entry", "type", "extraction", "claims", "source"),
                (
                    (
                        entry.entry_id[:8],
                        entry.source_type,
                        "RETRACTED" if entry.retracted_at else entry.extraction_status,
                        entry.particle_count,
                        _ending_of(unquote(entry.uri_r or "")),
                    )
                    for entry in found
                ),
            )
        note_more(more, len(found))


@app.command()
def cat(
    reference: Annotated[
        str, typer.Argument(metavar="ID", help="A snapshot, or an entry for its latest one.")
    ],
    raw: Annotated[bool, typer.Option("--raw", help="The bytes as they were deposited.")] = False,
    as_of: AsOf = None,
    as_json: Json = False,
) -> None:
    """Print a source's text, exactly as extractors read it."""
    if raw and as_json:
        raise typer.BadParameter("--raw prints bytes, so it cannot go with --json")
    with command(as_json):
        from claimgraph.platform.corpus import read_source

        snapshot, content = run_read(
            lambda ctx, seen: read_source(ctx, seen, reference, raw), as_of
        )
        if as_json:
            print_json({**snapshot.model_dump(mode="json"), "text": content.decode()})
            return
        warn(f"Snapshot {snapshot.id}, {snapshot.size:,} bytes, SHA-256 {snapshot.content_hash}")
        if sys.stdout.isatty():
            say(content.decode(errors="replace"))
        else:
            sys.stdout.buffer.write(content)


@app.command()
def retract(
    entry: Entry,
    reason: Reason = None,
    dry_run: DryRun = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Stop believing a source. A claim that has another source lives on."""
    with command(as_json):
        from claimgraph.platform.retraction import RetractSourceRequest, retract_source

        request = RetractSourceRequest(
            entry=entry, files=True, reason=reason, dry_run=dry_run or not yes
        )
        report = run(lambda ctx: retract_source(ctx, request))
        if not (dry_run or yes or report.already_retracted):
            if not as_json:
                reports.print_retraction(report, in_full=True)
            confirm(f"Retract {one_line(report.source)}?", yes)
            request = request.model_copy(update={"dry_run": False})
            report = run(lambda ctx: retract_source(ctx, request))
        print_json(report) if as_json else reports.print_retraction(report, in_full=dry_run)
        note_dry_run(dry_run)


@app.command()
def restore(entry: Entry, reason: Reason = None, yes: Yes = False, as_json: Json = False) -> None:
    """Take back a source's retraction, and extract it again."""
    with command(as_json):
        from claimgraph.platform.retraction import RestoreRequest, restore_source

        request = RestoreRequest(entry=entry, files=True, reason=reason, confirmed=yes)
        report = run(lambda ctx: restore_source(ctx, request))
        if as_json:
            print_json(report)
        else:
            source = one_line(report.source)
            say(f"Restored {source}." if report.restored else f"{source} is not retracted.")
            reports.print_learning(report)
            print_notes(report.disclosures)
        exit_unless(report.extraction_succeeded)


@app.command()
def refresh(
    entry: Annotated[str | None, typer.Argument(help="One entry, which may be a URL's.")] = None,
    urls: Annotated[bool, typer.Option("--urls", help="Also fetch the URLs that are due.")] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Ignore file times, validators and re-fetch floors.")
    ] = False,
    extract: Annotated[bool, typer.Option(help="Extract what has changed.")] = True,
    backfill_cascade: Annotated[
        bool, typer.Option("--backfill-cascade", help="Accepted, and changes nothing.")
    ] = False,
    dry_run: DryRun = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Check local files for changes, and bring their claims up to date."""
    with command(as_json):
        from claimgraph.platform.refresh import RefreshRequest, refresh

        if backfill_cascade:
            warn("There is nothing to backfill: old claims retire as a new version is extracted.")
        request = RefreshRequest(
            entry=entry, urls=urls, force=force, extract=extract, dry_run=dry_run, confirmed=yes
        )
        report = run(lambda ctx: refresh(ctx, request))
        print_json(report) if as_json else reports.print_refresh(report)
        exit_unless(report.succeeded)


@app.command()
def fsck(
    search: Annotated[
        list[Path] | None,
        typer.Option(metavar="DIR", help="Another blob folder to look in. It may be repeated."),
    ] = None,
    re_home: Annotated[
        bool, typer.Option("--re-home", help="Copy the blobs that are found there into the store.")
    ] = False,
    dry_run: DryRun = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Check that every source's bytes and text are in the blob store, intact."""
    with command(as_json):
        from claimgraph.platform.fsck import FsckRequest, fsck

        request = FsckRequest(**given(search=search, re_home=re_home, dry_run=dry_run))
        report = run(lambda ctx: fsck(ctx, request))
        print_json(report) if as_json else reports.print_fsck(report)
        exit_unless(report.succeeded)


@app.command()
def prune_orphans(
    min_age_hours: Annotated[
        float | None,
        typer.Option(help="Keep younger blobs, which a deposit may await. By default 24."),
    ] = None,
    own_blobs: Annotated[
        bool, typer.Option("--own-blobs", help="No other store uses this blob store.")
    ] = False,
    dry_run: DryRun = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Close subjects that no claim is about, and destroy blobs that no source uses."""
    with command(as_json):
        from claimgraph.platform.pruning import PruneRequest, prune_orphans

        request = PruneRequest(
            **given(min_age_hours=min_age_hours, own_blobs=own_blobs, dry_run=dry_run or not yes)
        )
        report = run(lambda ctx: prune_orphans(ctx, request))
        if not (dry_run or yes or report.is_clean):
            if not as_json:
                reports.print_prune(report)
            confirm("Prune the orphans?", yes)
            request = request.model_copy(update={"dry_run": False})
            report = run(lambda ctx: prune_orphans(ctx, request))
        print_json(report) if as_json else reports.print_prune(report)


def _ending_of(uri: str) -> str:
    return uri if len(uri) <= _URI_WIDTH else "…" + uri[1 - _URI_WIDTH :]
