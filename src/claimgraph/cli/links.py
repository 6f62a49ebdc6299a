"""`claimgraph links`"""

import typer

app = typer.Typer(help="Typed relations between claims.", no_args_is_help=True)
