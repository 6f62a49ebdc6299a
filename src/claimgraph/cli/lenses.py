"""`claimgraph trust lens`"""

from typing import Annotated

import typer

from claimgraph.cli.options import Json, Yes
from claimgraph.cli.running import command, read, run
from claimgraph.cli.terminal import one_line, print_fields, print_json, print_table, say

app = typer.Typer(
    help="Shareable sets of rules. Deposit one's JSON to define it.", no_args_is_help=True
)

Name = Annotated[str, typer.Argument(help="The lens's name.")]


@app.command("list")
def list_(as_json: Json = False) -> None:
    """List the lenses."""
    with command(as_json):
        from claimgraph.platform.trust import list_lenses

        lenses = read(list_lenses, None)
        if as_json:
            print_json(lenses)
            return
        print_table(
            ("name", "version", "adopted", "rules", "publisher"),
            (
                (
                    each.name,
                    each.version,
                    "yes" if each.adopted else "no",
                    len(each.rules),
                    each.publisher,
                )
                for each in lenses
            ),
        )


@app.command()
def show(name: Name, as_json: Json = False) -> None:
    """Show a lens and its rules."""
    with command(as_json):
        from claimgraph.platform.trust import find_lens

        lens = read(lambda reading: find_lens(reading, name), None)
        if as_json:
            print_json(lens)
            return
        say(f"{one_line(lens.name)}, version {lens.version}", bold=True)
        print_fields(
            {
                "Adopted": "yes" if lens.adopted else "no",
                "Publisher": lens.publisher,
                "Description": lens.description,
                "Entry": lens.entry_id,
            }
        )
        say()
        print_table(
            ("kind", "about", "domain", "value"),
            ((rule.kind, rule.ref, rule.domain, rule.amount) for rule in lens.rules),
        )


@app.command()
def adopt(name: Name, yes: Yes = False, as_json: Json = False) -> None:
    """Use a lens for every read that names none."""
    _adopt(name, True, as_json)


@app.command()
def unadopt(name: Name, yes: Yes = False, as_json: Json = False) -> None:
    """Stop using a lens by default."""
    _adopt(name, False, as_json)


def _adopt(name: str, adopted: bool, as_json: bool) -> None:
    with command(as_json):
        from claimgraph.platform.trust import adopt_lens

        lens = run(lambda ctx: adopt_lens(ctx, name, adopted))
        state = "adopted" if adopted else "not adopted"
        print_json(lens) if as_json else say(f"The lens {one_line(lens.name)} is {state}.")
