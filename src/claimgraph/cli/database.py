"""`claimgraph db`"""

from typing import Annotated

import typer

from claimgraph.cli.options import Json, Yes
from claimgraph.cli.running import command, confirm, run
from claimgraph.cli.terminal import TerminalReporter, print_fields, print_json, say, warn
from claimgraph.domain.plurals import count

app = typer.Typer(help="The Neo4j database.", no_args_is_help=True)


@app.command()
def init(
    force: Annotated[
        bool, typer.Option("--force", help="Destroy all claims and subjects, and keep the corpus.")
    ] = False,
    yes: Yes = False,
    as_json: Json = False,
) -> None:
    """Download all that is needed, start the database and create the store."""
    with command(as_json):
        from claimgraph.platform.database import load_embedder

        run(load_embedder)
        _reset(yes, as_json) if force else _print_status(as_json)


@app.command()
def start(yes: Yes = False, as_json: Json = False) -> None:
    """Start the managed database, as any command does when it needs it."""
    with command(as_json):
        from claimgraph.platform.warming import warm_up

        run(warm_up)
        _print_status(as_json)


@app.command()
def stop(yes: Yes = False, as_json: Json = False) -> None:
    """Stop the managed database."""
    with command(as_json):
        from claimgraph.runtime import managed_server
        from claimgraph.settings import load_settings

        stopped = managed_server(load_settings(), TerminalReporter()).stop()
        if as_json:
            print_json({"stopped": stopped})
        else:
            say("Stopped Neo4j." if stopped else "The managed Neo4j was not running.")


@app.command()
def status(as_json: Json = False) -> None:
    """Say whether the database is running, and how to connect to it."""
    with command(as_json):
        _print_status(as_json)


@app.command()
def reembed(yes: Yes = False, as_json: Json = False) -> None:
    """Embed every claim again, with the embedding model that is now set."""
    with command(as_json):
        from claimgraph.platform.database import reembed

        report = run(reembed)
        if as_json:
            print_json(report)
        else:
            say(f"Embedded {count(report.particles, 'claim')}. The store uses {report.profile}.")


def _reset(confirmed: bool, as_json: bool) -> None:
    from claimgraph.platform.reset import count_losses, reset

    losses = run(count_losses)
    warn(
        f"This destroys {count(losses.claims, 'active claim')} and "
        f"{count(losses.subjects, 'subject')}, with their history, links and conflicts.\n"
        "The corpus, the event log, trust rules, lenses and taxonomies stay.\n"
        "Extracting again cannot rebuild:\n"
        f"  {count(losses.irreplaceable_claims, 'claim')} from direct assertions, inferences, "
        "EPHEMERAL sources and sources whose text is missing\n"
        f"  {count(losses.decisions, 'decision')} of curation, such as merges, pins, reviews and "
        "retractions of claims"
    )
    confirm("Destroy all claims?", confirmed)
    report = run(reset)
    if as_json:
        print_json(report)
    else:
        say(f"Reset the store. It has {count(report.pending_sources, 'source')} to extract.")
        warn("Next: claimgraph extract --all-pending")


def _print_status(as_json: bool) -> None:
    import asyncio

    from claimgraph.runtime import database_status
    from claimgraph.settings import load_settings

    found = asyncio.run(database_status(load_settings()))
    if as_json:
        print_json(found)
        return
    store = found.store
    print_fields(
        {
            "Database": f"{'managed' if found.managed else 'your own'}, "
            f"{'running' if found.running else 'stopped'}",
            "Server": store and store.server,
            "Process": found.pid,
            "URI": found.uri,
            "User": found.user,
            "Password in": found.uri and found.password_file,
            "Folder": found.folder,
            "Log": found.uri and found.log_file,
        }
        | (
            {
                "Format": store.format_version,
                "Embeddings": store.embedding_profile or "changing; see `claimgraph db reembed`",
                "Holds": ", ".join(f"{name} {n:,}" for name, n in sorted(store.counts.items())),
            }
            if store and store.counts
            else {}
        )
    )
