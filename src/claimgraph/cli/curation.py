"""The `claimgraph subjects` commands that change which subject is which, and what each is."""

from typing import Annotated, Any

import typer

from claimgraph.cli.changes import print_change
from claimgraph.cli.options import DryRun, Json, Reason, Yes, given
from claimgraph.cli.running import command, run
from claimgraph.cli.terminal import TerminalReporter, print_json

app = typer.Typer()

Subject = Annotated[str, typer.Argument(help="An id, a name or NAMESPACE:ID.")]
Key = Annotated[str, typer.Argument(metavar="NAMESPACE:ID", help="Or the catalogue's URL for it.")]
Particles = Annotated[
    list[str], typer.Option("--particle", metavar="ID", help="A claim to refile. Repeat for more.")
]


def _decide(kind: str, reason: str | None, dry_run: bool, as_json: bool, **fields: Any) -> None:
    with command(as_json):
        from claimgraph.domain import decisions
        from claimgraph.platform.curation import CurateRequest, curate

        decision = getattr(decisions, kind)(**given(**fields))
        request = CurateRequest(decisions=(decision,), reason=reason, dry_run=dry_run)
        change = run(lambda ctx: curate(ctx, request))
        print_json(change) if as_json else print_change(change)


@app.command()
def merge(
    source: Subject,
    target: Annotated[str, typer.Argument(help="The subject that stays.")],
    force: Annotated[
        bool, typer.Option("--force", help="Even if their ids clash or they are marked distinct.")
    ] = False,
    reason: Reason = None,
    dry_run: DryRun = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Make SOURCE part of TARGET, keeping all names and ids."""
    _decide("Merge", reason, dry_run, as_json, source=source, target=target, force=force)


@app.command()
def unmerge(
    source: Annotated[str, typer.Argument(help="The subject that was merged away.")],
    reason: Reason = None,
    dry_run: DryRun = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Give a merged subject back its claims, names and ids."""
    _decide("Unmerge", reason, dry_run, as_json, source=source)


@app.command()
def split(
    source: Subject,
    particles: Particles,
    new_name: Annotated[str | None, typer.Option(help="It may be the same name.")] = None,
    new_external_id: Annotated[
        str | None, typer.Option(metavar="NAMESPACE:ID", help="An id for the new subject.")
    ] = None,
    reason: Reason = None,
    dry_run: DryRun = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Move some of a subject's claims to a new subject."""
    _decide(
        "Split",
        reason,
        dry_run,
        as_json,
        source=source,
        particles=particles,
        new_name=new_name,
        new_external_id=new_external_id,
    )


@app.command()
def move(
    source: Subject,
    target: Annotated[str, typer.Argument(help="The subject that they are really about.")],
    particles: Particles,
    reason: Reason = None,
    dry_run: DryRun = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Move some of SOURCE's claims to TARGET."""
    _decide("Move", reason, dry_run, as_json, source=source, target=target, particles=particles)


@app.command()
def distinct(
    subject: Subject,
    other: Subject,
    reason: Reason = None,
    dry_run: DryRun = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Record that two subjects are not the same."""
    _decide("Distinct", reason, dry_run, as_json, subject=subject, other=other)


@app.command()
def pin(
    subject: Subject,
    external_id: Key,
    broader: Annotated[
        bool, typer.Option("--broader", help="It is a wider thing, which subjects may share.")
    ] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Replace the id that it has in that namespace.")
    ] = False,
    reason: Reason = None,
    dry_run: DryRun = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Give a subject an outside id."""
    _decide(
        "Pin",
        reason,
        dry_run,
        as_json,
        subject=subject,
        external_id=external_id,
        broader=broader,
        force=force,
    )


@app.command()
def confirm(
    subject: Subject,
    external_id: Key,
    reason: Reason = None,
    dry_run: DryRun = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Vouch for one of a subject's ids or candidates."""
    _decide("Confirm", reason, dry_run, as_json, subject=subject, external_id=external_id)


@app.command()
def unlink(
    subject: Subject,
    external_id: Key,
    reason: Reason = None,
    dry_run: DryRun = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Drop a wrong id or candidate, and keep it from coming back."""
    _decide("Unlink", reason, dry_run, as_json, subject=subject, external_id=external_id)


@app.command()
def alias(
    subject: Subject,
    names: Annotated[list[str], typer.Argument(help="The aliases.")],
    remove: Annotated[bool, typer.Option("--remove", help="Take them away instead.")] = False,
    reason: Reason = None,
    dry_run: DryRun = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Give a subject other names."""
    _decide("Alias", reason, dry_run, as_json, subject=subject, names=names, remove=remove)


@app.command()
def rename(
    subject: Subject,
    name: Annotated[str, typer.Argument(help="The new name.")],
    reason: Reason = None,
    dry_run: DryRun = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Change a subject's name, keeping the old one as an alias."""
    _decide("Rename", reason, dry_run, as_json, subject=subject, name=name)


@app.command()
def set_class(
    subject: Subject,
    subject_class: Annotated[
        str, typer.Argument(metavar="CLASS", help="Such as nmo:NumismaticObject.")
    ],
    reason: Reason = None,
    dry_run: DryRun = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Say what kind of thing a subject is."""
    _decide("SetClass", reason, dry_run, as_json, subject=subject, subject_class=subject_class)


@app.command()
def delete(
    subject: Subject,
    force: Annotated[
        bool, typer.Option("--force", help="Even if it has claims, which are left without it.")
    ] = False,
    reason: Reason = None,
    dry_run: DryRun = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Delete a subject that has no active claim."""
    _decide("Delete", reason, dry_run, as_json, subject=subject, force=force)


@app.command()
@app.command("prune-empty", hidden=True)
def gc(
    reason: Reason = None, dry_run: DryRun = False, yes: Yes = False, as_json: Json = False
) -> None:
    """Delete every subject that has no active claim."""
    _decide("Gc", reason, dry_run, as_json)


@app.command()
def undo(
    event: Annotated[str, typer.Argument(help="Its event, as printed or from `events list`.")],
    reason: Reason = None,
    dry_run: DryRun = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Reverse one change to subjects."""
    _decide("Undo", reason, dry_run, as_json, event=event)


@app.command()
def apply(
    sheet: Annotated[
        typer.FileBinaryRead,
        typer.Argument(metavar="FILE.csv", help="With the columns action, subject and target."),
    ],
    reason: Reason = None,
    dry_run: DryRun = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Preview a sheet of pins and merges, and apply it as one change."""
    with command(as_json):
        from claimgraph.domain.errors import NotAllowed
        from claimgraph.platform.curation import curate, sheet_request

        request = sheet_request(sheet, reason)
        if dry_run or not yes:
            change = run(lambda ctx: curate(ctx, request.model_copy(update={"dry_run": True})))
            if dry_run or not as_json:
                print_json(change) if as_json else print_change(change)
            if dry_run or not (change.summary or as_json):
                return
            if not TerminalReporter().confirm("Apply it?"):
                raise NotAllowed("The sheet was not applied.", "Pass --yes to go ahead.")
        change = run(lambda ctx: curate(ctx, request))
        print_json(change) if as_json else print_change(change)
