"""`claimgraph curate`"""

import typer

app = typer.Typer(help="One ranked queue of what needs a curator.")
