"""Commands that report on the health of the store."""

import typer

app = typer.Typer()
