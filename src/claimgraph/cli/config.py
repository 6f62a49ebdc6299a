"""`claimgraph config`"""

import os

import typer

from claimgraph.cli.options import Json
from claimgraph.cli.running import command
from claimgraph.cli.terminal import print_fields, print_json, say

app = typer.Typer(help="Settings.", no_args_is_help=True)


@app.command()
def validate(as_json: Json = False) -> None:
    """Check config.yaml and the environment, and print the settings in force."""
    with command(as_json):
        from claimgraph.domain.urls import without_login
        from claimgraph.settings import config_path, load_settings, unknown_variables

        # Secrets dump as asterisks.
        values = load_settings().model_dump(mode="json")
        values = {
            name: without_login(value) if isinstance(value, str) else value
            for name, value in values.items()
        }
        path = config_path()
        source = str(path) if path.exists() else None
        ignored = unknown_variables(os.environ)
        if as_json:
            print_json({"valid": True, "file": source, "ignored": ignored, "settings": values})
            return
        say(f"PASS: {source or 'there is no config.yaml, so the defaults apply'}.", bold=True)
        for name in ignored:
            say(f"{name} is set, but is not one of claimgraph's settings.")
        print_fields(values)
