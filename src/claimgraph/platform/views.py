"""Opening a view of the store. Every read starts here."""

from claimgraph.domain.errors import IncompatibleStore, InvalidInput, NotFound
from claimgraph.domain.view import Vantage, View
from claimgraph.platform.context import Context
from claimgraph.store.graph import ViewedGraph
from claimgraph.store.ledger import read_head

# What the read operations take. Surfaces only pass it on.
Reading = ViewedGraph


async def open_view(ctx: Context, view: View | None = None) -> Reading:
    """Fix `view` for the context's reader, at the latest write or at its as-of instant."""
    view = view or View()
    head = await read_head(ctx.graph)
    if head is None:
        raise IncompatibleStore("The database holds no store.", "Run `claimgraph db init`.")
    now = max(ctx.clock(), head.at)
    if view.as_of and view.as_of > now:
        raise InvalidInput(f"The as-of instant {view.as_of.isoformat()} is in the future.")
    if view.lenses:
        raise NotFound(f"There is no lens named {view.lenses[0]!r}.")
    vantage = Vantage(
        at=min(view.as_of or head.at, head.at),
        now=view.as_of or now,
        on=view.on,
        labels=tuple(name for name in head.labels if ctx.labels is None or name in ctx.labels),
        min_confidence=view.min_confidence or 0.0,
        trust=ctx.trust,
        profile=head.profile,
    )
    return ViewedGraph(ctx.graph, vantage)
