"""The command line. A command imports what it needs when it runs, which keeps `--help` quick."""

import gc

import typer

from claimgraph.cli import (
    config,
    conformance,
    corpus,
    curation,
    database,
    events,
    history,
    ingest,
    interfaces,
    lenses,
    links,
    lint,
    lookups,
    narrative,
    particle,
    query,
    queue,
    review,
    rework,
    subjects,
    suggestions,
    trust,
)

app = typer.Typer(
    name="claimgraph",
    help="Turn sources into cited, dated, confidence-scored claims in a Neo4j graph.",
    epilog="Start with: claimgraph add FOLDER",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
app.add_typer(ingest.app)
app.add_typer(query.app)
app.add_typer(history.app)
app.add_typer(review.app)
app.add_typer(interfaces.app)
app.add_typer(lint.app)
app.add_typer(queue.app, name="curate")
app.add_typer(rework.app)
subjects.app.add_typer(lookups.app)
subjects.app.add_typer(curation.app)
subjects.app.add_typer(suggestions.app)
app.add_typer(subjects.app, name="subjects")
particle.app.add_typer(narrative.app)
app.add_typer(particle.app, name="particle")
app.add_typer(links.app, name="links")
trust.app.add_typer(lenses.app, name="lens")
app.add_typer(trust.app, name="trust")
app.add_typer(corpus.app, name="corpus")
app.add_typer(events.app, name="events")
app.add_typer(database.app, name="db")
app.add_typer(config.app, name="config")
app.add_typer(conformance.app, name="conformance")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"claimgraph {version('claimgraph')}")
        raise typer.Exit


@app.callback()
def _options(
    version: bool = typer.Option(
        False, "--version", callback=_show_version, is_eager=True, help="Show the version."
    ),
) -> None:
    pass


def main() -> None:
    # At Python's default, a load spends a fifth of its time looking for garbage that is not there.
    gc.set_threshold(50_000)
    app(prog_name="claimgraph")
