"""`claimgraph links suggest`, `dedup` and `unmerge`"""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from claimgraph.cli.narrative import claim_line
from claimgraph.cli.options import AsOf, DryRun, Json, Reason, Yes, given
from claimgraph.cli.running import command, read, run
from claimgraph.cli.terminal import TerminalReporter, one_line, print_json, print_notes, say, warn
from claimgraph.domain.plurals import count

if TYPE_CHECKING:
    from claimgraph.platform.context import Context
    from claimgraph.platform.copies import DedupReport, UnmergeReport
    from claimgraph.platform.equivalents import SuggestReport

app = typer.Typer()

# Every pair is read by the rule judge, so a large store is not listed whole unless asked.
_JSON_PAIRS = 1_000

Subject = Annotated[
    str | None, typer.Option(help="Only claims about this subject: an id, a name or NAMESPACE:ID.")
]


class OutputFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


Format = Annotated[OutputFormat, typer.Option(help="`json` does what --json does.")]


@app.command()
def suggest(
    subject: Subject = None,
    everything: Annotated[bool, typer.Option("--all", help="Claims about any subject.")] = False,
    threshold: Annotated[
        float | None, typer.Option(help="The least cosine of a pair. By default 0.92.")
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option(min=1, help="At most this many. By default 100, and 1,000 as JSON."),
    ] = None,
    llm_judge: Annotated[
        bool, typer.Option("--llm-judge", help="Ask the model for a verdict on each pair.")
    ] = False,
    max_calls: Annotated[
        int | None, typer.Option(help="At most this many model calls. By default 10.")
    ] = None,
    apply: Annotated[
        bool, typer.Option("--apply", help="Judge the pairs, and link the paraphrases.")
    ] = False,
    as_of: AsOf = None,
    yes: Yes = False,
    output_format: Format = OutputFormat.TEXT,
    as_json: Json = False,
) -> None:
    """List pairs of claims that may say the same."""
    if (subject is not None) == everything:
        raise typer.BadParameter("Give either --subject or --all.")
    _refuse_writing_the_past(apply, as_of)
    as_json = as_json or output_format is OutputFormat.JSON
    with command(as_json):
        from claimgraph.domain.view import View
        from claimgraph.platform import equivalents
        from claimgraph.platform.views import open_view

        view = View.model_validate({"as_of": as_of})
        request = equivalents.SuggestRequest(
            limit=limit or (_JSON_PAIRS if as_json else equivalents.DEFAULT_LIMIT),
            judge=llm_judge,
            **given(subject=subject, threshold=threshold, max_calls=max_calls),
        )

        async def work(ctx: "Context") -> "SuggestReport":
            if apply:
                return await equivalents.link_paraphrases(ctx, request, yes)
            return await equivalents.suggest_links(ctx, await open_view(ctx, view), request)

        report = run(work)
        print_json(report) if as_json else _print_suggestions(report)


@app.command()
def dedup(
    subject: Subject = None,
    apply: Annotated[
        bool, typer.Option("--apply", help="Merge them. Without this, nothing changes.")
    ] = False,
    reason: Reason = None,
    as_of: AsOf = None,
    yes: Yes = False,
    output_format: Format = OutputFormat.TEXT,
    as_json: Json = False,
) -> None:
    """List claims that are exact duplicates, or merge each group into one."""
    _refuse_writing_the_past(apply, as_of)
    as_json = as_json or output_format is OutputFormat.JSON
    with command(as_json):
        from claimgraph.platform import copies

        request = copies.DedupRequest(subject=subject, reason=reason)
        if apply:
            report = run(lambda ctx: copies.merge_copies(ctx, request, yes))
        else:
            report = read(lambda reading: copies.find_copies(reading, request), as_of)
        print_json(report) if as_json else _print_groups(report)


@app.command()
def unmerge(
    event: Annotated[str | None, typer.Argument(help="The event of one group's merge.")] = None,
    run_id: Annotated[str | None, typer.Option("--run", help="Every merge of this run.")] = None,
    since: Annotated[
        str | None, typer.Option(metavar="TIME", help="Every merge from this instant on.")
    ] = None,
    until: Annotated[
        str | None, typer.Option(metavar="TIME", help="With --since, only merges before this.")
    ] = None,
    dry_run: DryRun = False,
    reason: Reason = None,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Undo `links dedup --apply`. The copies come back under their own ids."""
    with command(as_json):
        from claimgraph.domain.errors import NotAllowed
        from claimgraph.platform.copies import UnmergeRequest, unmerge_copies

        chosen = given(event=event, run=run_id, since=since, until=until, reason=reason)
        request = UnmergeRequest(dry_run=dry_run, **chosen)
        if not (yes or dry_run):
            plan = run(lambda ctx: unmerge_copies(ctx, UnmergeRequest(dry_run=True, **chosen)))
            if plan.restored:
                warn("\n".join(_unmerge_lines(plan)))
                if not TerminalReporter().confirm("Go ahead?"):
                    raise NotAllowed("The unmerge was not confirmed.", "Pass --yes to go ahead.")
        report = run(lambda ctx: unmerge_copies(ctx, request))
        print_json(report) if as_json else say("\n".join(_unmerge_lines(report)))


def _refuse_writing_the_past(apply: bool, as_of: str | None) -> None:
    if apply and as_of is not None:
        raise typer.BadParameter("--apply changes the present, so it cannot take --as-of.")


def _print_suggestions(report: "SuggestReport") -> None:
    for each in report.suggestions:
        marks = filter(None, (each.likeness.lower(), each.verdict, "linked" * each.linked))
        say(f"{each.similarity:.2f}  {', '.join(marks)}", bold=True)
        say(f"  {claim_line(each.first)}\n  {claim_line(each.second)}")
        if not each.linked:
            say(f"  claimgraph links add {each.first.id[:8]} {each.second.id[:8]}", dim=True)
        say()
    compared = count(report.claims_compared, "claim")
    say(f"{count(len(report.suggestions), 'pair')} among {compared}.")
    print_notes(report.disclosures)


def _print_groups(report: "DedupReport") -> None:
    for group in report.groups:
        say(f"{group.survivor_id[:8]}  {one_line(group.content)}", bold=True)
        if group.copy_ids:
            done = f"Merged, in event {group.event_id[:8]}" if group.event_id else "To merge"
            say(f"  {done}: {', '.join(id_[:8] for id_ in group.copy_ids)}")
        for skipped in group.skipped:
            say(f"  Left alone: {skipped.id[:8]}. {one_line(skipped.why)}")
    groups, copies = count(len(report.groups), "group"), count(report.copies, "duplicate")
    say(f"{groups}, with {copies} {'merged' if report.run_id else 'to merge'}.")
    if report.run_id:
        warn(f"To take it back: claimgraph links unmerge --run {report.run_id[:8]}")
    elif report.copies:
        warn("Nothing has changed. Add --apply to merge them.")


def _unmerge_lines(report: "UnmergeReport") -> list[str]:
    done = "Would restore" if report.dry_run else "Restored"
    return [
        *(f"{done} {copy.id[:8]}  {one_line(copy.content)}" for copy in report.restored),
        *(f"Skipped {copy.id[:8]}: {copy.why}" for copy in report.skipped),
        f"{done} {count(len(report.restored), 'claim')}, and skipped {len(report.skipped):,}.",
    ]
