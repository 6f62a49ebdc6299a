"""Commands that extract or annotate again."""

import typer

app = typer.Typer()
