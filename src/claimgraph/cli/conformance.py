"""`claimgraph conformance`"""

import typer

app = typer.Typer(help="Run the standard's test vectors.", no_args_is_help=True)
