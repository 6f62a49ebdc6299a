"""Commands for GraphQL and Cypher."""

import json
import sys
from typing import Annotated, Any

import typer

from claimgraph.cli.options import Json, given
from claimgraph.cli.running import command, exit_unless, run
from claimgraph.cli.terminal import print_json, print_table, warn

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8000

app = typer.Typer()
engine = typer.Typer(help="The server, under the standard's name for it.", no_args_is_help=True)
app.add_typer(engine, name="engine")

Port = Annotated[int, typer.Option(min=0, max=65535, help="The port to serve on; 0 takes any.")]


def serve_on(host: str, port: int, published: bool = False, as_json: bool = False) -> None:
    from claimgraph.api.server import address_of, listen, serve

    with listen(host, port, published) as listener:
        if as_json:
            print_json({"url": address_of(listener)})
        sys.stdout.flush()
        run(lambda ctx: serve(ctx, listener))


@app.command()
@engine.command("serve")
def serve(
    address: Annotated[
        str | None, typer.Argument(metavar="[HOST:PORT]", help="In place of --host and --port.")
    ] = None,
    host: Annotated[str, typer.Option(help="A loopback address.")] = DEFAULT_HOST,
    port: Port = DEFAULT_PORT,
    published_on_loopback: Annotated[
        bool,
        typer.Option(
            "--published-on-loopback",
            help="Allow any --host, in a container whose port is published only on loopback.",
        ),
    ] = False,
    as_json: Json = False,
) -> None:
    """Serve GraphQL at /graphql, on this machine only."""
    if address:
        host, _, number = address.rpartition(":")
        if not (host and number.isdecimal()):
            raise typer.BadParameter("expected HOST:PORT, such as localhost:8000")
        port = int(number)
    with command(as_json):
        serve_on(host, port, published_on_loopback, as_json)


@app.command()
def graphql(
    document: Annotated[str, typer.Argument(help="The GraphQL text, or - for standard input.")],
    variables: Annotated[str, typer.Option(metavar="JSON", help="The variables.")] = "{}",
    operation: Annotated[str | None, typer.Option(help="Which of its operations to run.")] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", hidden=True)] = False,
    as_json: Json = False,
) -> None:
    """Run one GraphQL operation, with no server, and print the response."""
    values = _json_or(variables, None)
    if not isinstance(values, dict):
        raise typer.BadParameter("expected one JSON object", param_hint="--variables")
    with command(as_json):
        from claimgraph.api.graphql.schema import execute

        text = _text_of(document)
        response = run(lambda ctx: execute(ctx, text, values, operation))
        print_json(response)
        exit_unless("errors" not in response)


@app.command()
def cypher(
    statement: Annotated[str, typer.Argument(help="One statement, or - for standard input.")],
    param: Annotated[
        list[str] | None,
        typer.Option(metavar="K=V", help="A parameter. V is read as JSON, or else as text."),
    ] = None,
    max_rows: Annotated[
        int | None, typer.Option(help="Stop after this many rows: 100,000 if unset.")
    ] = None,
    timeout: Annotated[
        float | None, typer.Option(help="Stop after this many seconds: 120 if unset.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Run read-only Cypher on the graph."""
    pairs = [pair.partition("=") for pair in param or ()]
    if not all(name and sign for name, sign, _ in pairs):
        raise typer.BadParameter("expected NAME=VALUE", param_hint="--param")
    with command(as_json):
        from claimgraph.platform.adhoc import CypherRequest, run_cypher

        request = CypherRequest(
            statement=_text_of(statement),
            parameters={name: _json_or(value, value) for name, _, value in pairs},
            **given(max_rows=max_rows, timeout=timeout),
        )
        result = run(lambda ctx: run_cypher(ctx, request))
        if as_json:
            print_json(result.rows)
        else:
            print_table(result.columns, ([*map(_cell, row.values())] for row in result.rows))
        if result.truncated:
            warn(f"Only the first {request.max_rows:,} rows are shown. Raise --max-rows for more.")


def _text_of(argument: str) -> str:
    return sys.stdin.buffer.read().decode("utf-8-sig", "replace") if argument == "-" else argument


def _json_or(text: str, otherwise: Any) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return otherwise


def _cell(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
