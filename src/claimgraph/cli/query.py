"""Asking a question, and listing or counting claims without one."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from claimgraph.cli.claims import print_claims, print_listing
from claimgraph.cli.options import AsOf, During, Json, Lens, Limit, On, given, upper
from claimgraph.cli.running import command, read, run, run_read
from claimgraph.cli.terminal import print_json, print_notes, print_table, say

if TYPE_CHECKING:
    from claimgraph.platform.answer import Answer
    from claimgraph.platform.selection import Group

app = typer.Typer()


def _flag(name: str, text: str) -> Any:
    return typer.Option(name, help=text)


def _value(text: str) -> Any:
    return typer.Option(metavar="VALUE", help=text)


@app.command()
def query(
    question: Annotated[
        str | None, typer.Argument(help="A question, a few words, or an exact code.")
    ] = None,
    top_k: Annotated[int | None, typer.Option(help="How many hits: 1 to 200, 40 if unset.")] = None,
    subject: Annotated[
        str | None, typer.Option(help="Only claims about it: an id, a name or NAMESPACE:ID.")
    ] = None,
    audience: Annotated[
        str, typer.Option(metavar="GENERAL|EXPERT|REGULATORY", help="Who the answer is for.")
    ] = "GENERAL",
    min_confidence: Annotated[
        float | None,
        typer.Option(
            "--min-confidence",
            "--min-effective-confidence",
            help="Leave out claims of lower effective confidence.",
        ),
    ] = None,
    as_of: AsOf = None,
    on: On = None,
    during: During = None,
    lens: Lens = None,
    contestedness: Annotated[
        bool, _flag("--contestedness", "Show each claim's confidence under each lens alone.")
    ] = False,
    collapse: Annotated[
        bool, _flag("--collapse/--no-collapse", "Give co-evidential claims as one hit.")
    ] = True,
    include_document_meta: Annotated[
        bool, _flag("--include-document-meta", "Include claims about a source itself.")
    ] = False,
    include_non_asserted: Annotated[
        bool, _flag("--include-non-asserted", "Include declined and hypothetical claims.")
    ] = False,
    assertion_modality: Annotated[
        str | None,
        typer.Option(
            metavar="KIND", help="Only FALSIFIABLE, EVALUATIVE, EXPERIENTIAL or CONSTITUTIVE."
        ),
    ] = None,
    uncertainty_nature: Annotated[
        str | None, typer.Option(metavar="KIND", help="Only EPISTEMIC or ALEATORY.")
    ] = None,
    recency_window_days: Annotated[
        int | None, typer.Option(help="Only claims with a source published in these last days.")
    ] = None,
    tag: Annotated[
        list[str] | None, typer.Option(help="Only with this tag or one beneath it. Repeat for any.")
    ] = None,
    include_ancestors: Annotated[
        bool, _flag("--include-ancestors", "Also with a tag above it.")
    ] = False,
    predicate: Annotated[str | None, typer.Option(help="Only triples with this predicate.")] = None,
    object_eq: Annotated[str | None, _value("The object is this text, number or date.")] = None,
    object_gt: Annotated[str | None, _value("The object is greater, or later.")] = None,
    object_lt: Annotated[str | None, _value("The object is less, or earlier.")] = None,
    object_contains: Annotated[str | None, _value("The object holds this text.")] = None,
    count: Annotated[bool, _flag("--count", "Count the claims. Takes no question.")] = False,
    group_by: Annotated[
        str | None, typer.Option(metavar="subject|predicate|object", help="Count them by this.")
    ] = None,
    predicates: Annotated[bool, _flag("--predicates", "The same as --group-by predicate.")] = False,
    limit: Limit = None,
    as_json: Json = False,
) -> None:
    """Answer a question, with citations. With none, list or count the claims that pass a filter."""
    where = given(
        tags=tag,
        include_ancestors=include_ancestors or None,
        predicate=predicate,
        object_eq=object_eq,
        object_gt=object_gt,
        object_lt=object_lt,
        object_contains=object_contains,
        uncertainty_nature=upper(uncertainty_nature),
        recency_window_days=recency_window_days,
    )
    group_by = upper(group_by) or ("PREDICATE" if predicates else None)
    if question is not None and (count or group_by):
        raise typer.BadParameter("a count is of all that pass the filters, so it takes no question")
    if question is None and not (where or subject or count or group_by):
        raise typer.BadParameter("give a question, a filter or --count")
    scope = given(
        subject=subject,
        include_document_meta=include_document_meta,
        include_non_asserted=include_non_asserted,
        assertion_modality=upper(assertion_modality),
        where=where,
    )
    view = given(on=on, during=during, lenses=lens, min_confidence=min_confidence)
    size = limit if top_k is None else top_k
    with command(as_json):
        if question is not None:
            options = given(
                question=question,
                top_k=size,
                audience=upper(audience),
                contestedness=contestedness,
                collapse_co_evidential=collapse,
            )
            _ask({**scope, **options}, {**view, "as_of": as_of}, as_json)
            return
        from claimgraph.domain.limits import MAX_SELECTED

        scope |= given(limit=MAX_SELECTED if size is None and as_json else size)
        if count or group_by:
            _count({**scope, "group_by": group_by}, as_of, view, as_json)
        else:
            _list(scope, as_of, view, as_json)


def _ask(fields: dict[str, Any], view: dict[str, Any], as_json: bool) -> None:
    from claimgraph.domain.view import View
    from claimgraph.platform.answer import AnswerRequest, ask

    request, wanted = AnswerRequest(**fields), View(**view)
    result = run(lambda ctx: ask(ctx, request, wanted))
    print_json(result) if as_json else _print_answer(result)


def _print_answer(result: "Answer") -> None:
    say(result.answer) if result.model else print_listing(result.answer)
    notes = [note for note in result.disclosures if not note.startswith(result.answer)]
    if notes:
        say()
    for note in notes:
        say(f"Note: {note}", dim=True)


def _list(fields: dict[str, Any], as_of: str | None, view: dict[str, Any], as_json: bool) -> None:
    from claimgraph.platform.details import select_detailed
    from claimgraph.platform.selection import SelectRequest

    request = SelectRequest(**fields)
    found = run_read(lambda ctx, reading: select_detailed(ctx, reading, request), as_of, **view)
    if as_json:
        print_json(found)
        return
    print_claims(found.particles)
    print_notes(found.disclosures)


def _count(fields: dict[str, Any], as_of: str | None, view: dict[str, Any], as_json: bool) -> None:
    from claimgraph.platform.selection import TallyRequest, tally

    request = TallyRequest(**fields)
    found = read(lambda reading: tally(reading, request), as_of, **view)
    if as_json:
        print_json(found)
        return
    print_table(
        ((request.group_by or "").lower(), "claims", "least", "median", "most"),
        [*(_row(group.label, group) for group in found.groups), _row("(all)", found.total)],
    )
    print_notes(found.disclosures)


def _row(label: str | None, group: "Group") -> tuple[object, ...]:
    spread = (group.min_confidence, group.median_confidence, group.max_confidence)
    return label, group.count, *(None if each is None else f"{each:.2f}" for each in spread)
