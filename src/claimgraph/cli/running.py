"""Running an operation, and turning its failure into a message and an exit status."""

import io
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

import typer

from claimgraph.cli.terminal import TerminalReporter, print_json, warn

if TYPE_CHECKING:
    from claimgraph.platform.context import Context
    from claimgraph.platform.views import Reading

T = TypeVar("T")

FAILED = 1
MISUSE = 2


@contextmanager
def command(as_json: bool) -> Iterator[None]:
    """The body of a command. A request that its model refuses is misuse."""
    from pydantic import ValidationError

    from claimgraph.domain.errors import ClaimgraphError, InvalidInput, describe

    # On Windows a pipe would otherwise get a code page that cannot hold most names.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        yield
        sys.stdout.flush()
    except ValidationError as error:
        _fail(InvalidInput.code, f"{describe(error)}.", None, as_json, MISUSE)
    except ClaimgraphError as error:
        _fail(error.code, error.message, error.hint, as_json, FAILED)
    except BrokenPipeError:
        raise  # The reader has had enough, and typer ends quietly.
    except OSError as error:
        _fail(ClaimgraphError.code, f"{error}.", None, False, FAILED)


def _fail(code: str, message: str, hint: str | None, as_json: bool, status: int) -> None:
    warn(f"Error: {message}" + (f"\n{hint}" if hint else ""))
    if as_json:
        print_json({"error": {"code": code, "message": message, "hint": hint}})
    raise typer.Exit(status)


def run(operation: Callable[["Context"], Awaitable[T]]) -> T:
    """Open the store, starting its server if need be, and run the operation."""
    import asyncio

    from claimgraph.runtime import open_context
    from claimgraph.settings import load_settings

    async def main() -> T:
        async with open_context(load_settings(), TerminalReporter()) as ctx:
            return await operation(ctx)

    return asyncio.run(main())


def read(operation: Callable[["Reading"], Awaitable[T]], as_of: str | None, **view: object) -> T:
    """Run a read through a view of the store. `view` holds any of its other fields."""
    return run_read(lambda ctx, reading: operation(reading), as_of, **view)


def run_read(
    operation: Callable[["Context", "Reading"], Awaitable[T]], as_of: str | None, **view: object
) -> T:
    """As `read`, for an operation that needs the context too."""
    from claimgraph.domain.view import View
    from claimgraph.platform.views import open_view

    wanted = View.model_validate({"as_of": as_of, **view})

    async def viewed(ctx: "Context") -> T:
        return await operation(ctx, await open_view(ctx, wanted))

    return run(viewed)


def confirm(question: str, already: bool) -> None:
    """Fail unless the user agrees, or has `already` by --yes."""
    from claimgraph.domain.errors import NotAllowed

    if not (already or TerminalReporter().confirm(question)):
        raise NotAllowed(f"Not confirmed: {question}", "Pass --yes to go ahead.")


def exit_unless(succeeded: bool) -> None:
    if not succeeded:
        raise typer.Exit(FAILED)
