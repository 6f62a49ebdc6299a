"""`claimgraph particle narrative`"""

import typer

app = typer.Typer()
