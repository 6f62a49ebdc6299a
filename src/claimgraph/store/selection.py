"""Listing and counting the claims that pass a filter."""

from dataclasses import dataclass
from typing import Any

from claimgraph.store.filters import Filters
from claimgraph.store.graph import ViewedGraph


@dataclass(frozen=True, slots=True)
class Coverage:
    """How many claims a filter on triples could have found."""

    claims: int
    with_triple: int
    # Those that it would have compared with a value, had their object been of that kind.
    incomparable: int


async def select(graph: ViewedGraph, filters: Filters, limit: int) -> tuple[int, list[str]]:
    """How many claims pass, and the ids of the most confident."""
    total, ids = await _read(graph, "search/select", filters, limit=limit)
    return total, ids


async def tally(
    graph: ViewedGraph, filters: Filters, group_by: str | None, limit: int
) -> tuple[int, list[dict[str, Any]]]:
    """The number of groups, and the figures of all the claims followed by the largest groups'."""
    rows, first = await _read(graph, "search/tally", filters, group_by=group_by, limit=limit)
    return max(rows - 1, 0), first


async def coverage(graph: ViewedGraph, filters: Filters) -> Coverage:
    return Coverage(**await _read(graph, "search/coverage", filters, triples_only=False))


async def units(graph: ViewedGraph) -> list[str]:
    """Every spelling of a unit that a triple has."""
    return await graph.read("search/units")


async def _read(graph: ViewedGraph, name: str, filters: Filters, **more: Any) -> Any:
    return await graph.one(name, **filters.parameters(graph.vantage) | more)
