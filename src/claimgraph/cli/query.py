"""Asking a question."""

from typing import Annotated

import typer

from claimgraph.cli.options import AsOf, Json, given, upper
from claimgraph.cli.running import command, run
from claimgraph.cli.terminal import print_json, say

app = typer.Typer()


@app.command()
def query(
    question: Annotated[str, typer.Argument(help="A question, a few words, or an exact code.")],
    top_k: Annotated[int | None, typer.Option(help="How many hits: 1 to 200, 40 if unset.")] = None,
    subject: Annotated[
        str | None, typer.Option(help="Only claims about it: an id, a name or NAMESPACE:ID.")
    ] = None,
    audience: Annotated[
        str, typer.Option(metavar="GENERAL|EXPERT|REGULATORY", help="Who the answer is for.")
    ] = "GENERAL",
    min_confidence: Annotated[
        float | None, typer.Option(help="Leave out claims of lower effective confidence.")
    ] = None,
    as_of: AsOf = None,
    on: Annotated[
        str | None, typer.Option(metavar="TIME", help="Only claims that held in the world then.")
    ] = None,
    include_document_meta: Annotated[
        bool, typer.Option("--include-document-meta", help="Include claims about a source itself.")
    ] = False,
    include_non_asserted: Annotated[
        bool,
        typer.Option("--include-non-asserted", help="Include declined and hypothetical claims."),
    ] = False,
    assertion_modality: Annotated[
        str | None,
        typer.Option(
            metavar="KIND", help="Only FALSIFIABLE, EVALUATIVE, EXPERIENTIAL or CONSTITUTIVE."
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Answer a question, with citations."""
    with command(as_json):
        from claimgraph.domain.view import View
        from claimgraph.platform.answer import AnswerRequest, ask

        request = AnswerRequest(
            **given(
                question=question,
                top_k=top_k,
                subject=subject,
                audience=upper(audience),
                include_document_meta=include_document_meta,
                include_non_asserted=include_non_asserted,
                assertion_modality=upper(assertion_modality),
            )
        )
        view = View(**given(as_of=as_of, on=on, min_confidence=min_confidence))
        result = run(lambda ctx: ask(ctx, request, view))
        if as_json:
            print_json(result)
            return
        for line in result.answer.split("\n"):
            say(line, dim=result.model is None and line.startswith("    "))
        notes = [note for note in result.disclosures if not note.startswith(result.answer)]
        if notes:
            say()
        for note in notes:
            say(f"Note: {note}", dim=True)
