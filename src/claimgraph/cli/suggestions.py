"""`claimgraph subjects find-duplicates`, `suggest-splits` and `match`. None of them writes."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from claimgraph.cli.options import AsOf, Json, given
from claimgraph.cli.running import command, read, run
from claimgraph.cli.terminal import one_line, print_json, print_table, say, warn
from claimgraph.domain.plurals import count

if TYPE_CHECKING:
    from claimgraph.platform.context import Context
    from claimgraph.platform.subjects import ListedSubject

app = typer.Typer()

Best = Annotated[int | None, typer.Option(help="At most this many. By default 20.")]


@app.command("find-duplicates")
def find_duplicates(
    limit: Best = None,
    min_score: Annotated[
        float | None, typer.Option(help="Leave out weaker pairs. From 0 to 1, by default 0.4.")
    ] = None,
    as_of: AsOf = None,
    as_json: Json = False,
) -> None:
    """List pairs of subjects that may be one thing."""
    with command(as_json):
        from claimgraph.platform import duplicates

        request = duplicates.DuplicatesRequest(**given(limit=limit, min_score=min_score))
        report = read(lambda reading: duplicates.find_duplicates(reading, request), as_of)
        if as_json:
            print_json(report)
            return
        for pair in report.pairs:
            names = f"{pair.source.canonical_name}  ->  {pair.target.canonical_name}"
            say(f"{pair.score:.2f}  {one_line(names)}", bold=True)
            say(f"  Merge away: {_line(pair.source)}")
            say(f"  Keep, as {pair.why_target}: {_line(pair.target)}")
            for evidence in pair.evidence:
                say(f"  {'+' if evidence.weight > 0 else '-'} {one_line(evidence.text)}")
            say(f"  {pair.merge_command}", dim=True)
            say(f"  {pair.distinct_command}\n", dim=True)
        compared = count(report.subjects_compared, "subject")
        _conclude(f"{count(len(report.pairs), 'pair')} among {compared}.", report.disclosures)


@app.command("suggest-splits")
def suggest_splits(
    subject: Annotated[
        str | None, typer.Argument(help="An id, a name or NAMESPACE:ID. By default, all in turn.")
    ] = None,
    limit: Best = None,
    min_score: Annotated[
        float | None, typer.Option(help="Leave out weaker ones. From 0 to 1, by default 0.5.")
    ] = None,
    max_claims: Annotated[
        int | None, typer.Option(help="How many claims to read in all. By default 1,000.")
    ] = None,
    skip: Annotated[
        int | None, typer.Option(help="Pass over this many subjects, to go on from an earlier run.")
    ] = None,
    as_of: AsOf = None,
    as_json: Json = False,
) -> None:
    """List subjects whose claims fall into unrelated groups."""
    with command(as_json):
        from claimgraph.domain.view import View
        from claimgraph.platform import splits
        from claimgraph.platform.views import open_view

        request = splits.SplitsRequest(
            **given(
                subject=subject, limit=limit, min_score=min_score, max_claims=max_claims, skip=skip
            )
        )
        view = View(**given(as_of=as_of))

        async def suggest(ctx: "Context") -> splits.SplitsReport:
            return await splits.suggest_splits(ctx, await open_view(ctx, view), request)

        report = run(suggest)
        if as_json:
            print_json(report)
            return
        for found in report.suggestions:
            say(f"{found.score:.2f}  {one_line(found.subject.canonical_name)}", bold=True)
            say(f"  {_line(found.subject)}")
            for group in found.groups:
                claims = count(len(group.particle_ids), "claim")
                say(f"  {'Move' if group.command else 'Keep'} {claims}: {', '.join(group.words)}")
                say(f"    {one_line(group.sample)}")
                if group.command:
                    say(f"    {group.command}", dim=True)
            say()
        examined = count(report.subjects_examined, "subject")
        suggested = count(len(report.suggestions), "suggestion")
        _conclude(f"{suggested} from {examined} examined.", report.disclosures)


@app.command()
def match(
    names: Annotated[list[str], typer.Argument(help="Names, ids or NAMESPACE:ID. Up to 50.")],
    classes: Annotated[
        list[str] | None, typer.Option("--class", help="Only subjects of this class. Repeatable.")
    ] = None,
    context: Annotated[
        str | None, typer.Option(help="Words that put namesakes in order, such as a year.")
    ] = None,
    limit: Annotated[
        int | None, typer.Option(help="At most this many for each name. By default 5.")
    ] = None,
    as_of: AsOf = None,
    as_json: Json = False,
) -> None:
    """Find the subjects that names may stand for, as /reconcile does."""
    with command(as_json):
        from claimgraph.platform.matching import MatchRequest, match_subjects

        options = given(classes=classes, context=context, limit=limit)
        request = MatchRequest.model_validate({"queries": [{"text": n, **options} for n in names]})
        results = read(lambda reading: match_subjects(reading, request), as_of)
        if as_json:
            print_json(results)
            return
        rows: list[Sequence[object]] = []
        for result in results:
            rows += [
                (
                    result.text,
                    "yes" if each.match else "",
                    f"{each.score:.0f}",
                    each.subject.id[:8],
                    each.subject.canonical_name,
                    each.subject.distinction,
                )
                for each in result.candidates
            ] or [(result.text, "none", "", "", "", "")]
        print_table(("given", "match", "score", "id", "name", "which"), rows)
        if any(result.more for result in results):
            warn("Some names have more candidates. Raise --limit for more.")


def _line(subject: "ListedSubject") -> str:
    parts = (subject.id[:8], count(subject.particle_count, "claim"), subject.distinction)
    return one_line(", ".join(filter(None, parts)))


def _conclude(summary: str, disclosures: Sequence[str]) -> None:
    say(summary)
    for note in disclosures:
        say(f"Note: {note}", dim=True)
