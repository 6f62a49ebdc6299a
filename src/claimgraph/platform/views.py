"""Opening a view of the store. Every read starts here."""

import asyncio
from datetime import timedelta

from claimgraph.domain.errors import IncompatibleStore, InvalidInput, NotFound
from claimgraph.domain.view import Vantage, View
from claimgraph.platform.context import Context
from claimgraph.store.graph import ViewedGraph
from claimgraph.store.ledger import read_head
from claimgraph.store.trust import read_policy

# What the read operations take. Surfaces only pass it on.
Reading = ViewedGraph


async def open_view(ctx: Context, view: View | None = None) -> Reading:
    """Fix `view` for the context's reader, at the latest write or at its as-of instant."""
    view = view or View()
    head, stored = await asyncio.gather(read_head(ctx.graph), read_policy(ctx.graph, view.lenses))
    if head is None:
        raise IncompatibleStore("The database holds no store.", "Run `claimgraph db init`.")
    now = max(ctx.clock(), head.at)
    if view.as_of and view.as_of > now:
        raise InvalidInput(
            f"The store cannot be read as of {view.as_of.isoformat()}, in the future."
        )
    labels = tuple(name for name in head.labels if ctx.labels is None or name in ctx.labels)
    policy = stored.under(labels)
    for name in view.lenses or ():
        if not any(lens.name == f"lens {name}" for lens in policy.lenses):
            raise NotFound(
                f"There is no lens named {name!r}.", "`claimgraph trust lens list` shows them."
            )
    vantage = Vantage(
        at=min(view.as_of or head.at, head.at),
        now=view.as_of or now,
        on=view.during.start if view.during else view.on,
        on_through=view.during.end - timedelta.resolution if view.during else None,
        labels=labels,
        min_confidence=view.min_confidence or 0.0,
        trust=policy,
        profile=head.profile,
    )
    return ViewedGraph(ctx.graph, vantage)
