"""Reading what changed, and when."""

from collections.abc import Iterable
from datetime import datetime

from claimgraph.domain.fates import Fate
from claimgraph.store.graph import ViewedGraph
from claimgraph.store.ledger import unique

# The cosine from which a claim in an edited source is taken for the new wording of an old one.
_ALIKE = 0.75


async def fates(graph: ViewedGraph, ids: Iterable[str]) -> dict[str, Fate]:
    """The fates of those that have been retired, by now."""
    rows = await graph.read("history/fates", ids=unique(ids), alike=_ALIKE)
    return {particle_id: Fate(**row) for particle_id, row in rows}


async def changes(
    graph: ViewedGraph, since: datetime, subject_id: str | None, limit: int
) -> dict[str, tuple[int, list[str]]]:
    """For `learned`, `retired` and `disputed`: how many claims were, and the first of them."""
    parameters = {"from": since, "subject_id": subject_id, "limit": limit}
    rows = await graph.read("history/changes", **parameters)
    return {kind: (total, ids) for kind, total, ids in rows}
