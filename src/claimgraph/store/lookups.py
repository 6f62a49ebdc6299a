"""What look-ups need from the graph: which subjects are waiting, and how each is used."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from claimgraph.store.graph import ViewedGraph
from claimgraph.store.ledger import unique


@dataclass(frozen=True, slots=True)
class Surroundings:
    neighbours: list[str]
    source_types: list[str]


async def backlog(
    graph: ViewedGraph, ids: Collection[str] | None, again: bool
) -> dict[str, list[str]]:
    """The subjects that are waiting, most claims first, each with the labels of its names."""
    wanted = None if ids is None else list(ids)
    return dict(await graph.one("lookups/backlog", ids=wanted, again=again))


async def named_by(graph: ViewedGraph, entry_ids: Iterable[str]) -> list[tuple[str, bool, bool]]:
    """The entries' subjects, each with whether a public page, and any page, gives its name."""
    return await graph.read("lookups/named_by", entry_ids=unique(entry_ids))


async def surroundings(graph: ViewedGraph, subject_id: str, limit: int) -> Surroundings:
    rows = await graph.read("lookups/surroundings", id=subject_id, limit=limit)
    return Surroundings(**rows[0]) if rows else Surroundings([], [])


async def bare_pins(graph: ViewedGraph, namespaces: Iterable[str]) -> list[tuple[str, str]]:
    """Each pin that a catalogue has yet to describe, as subject id and key."""
    rows: list[tuple[str, str]] = await graph.one("lookups/bare_pins", namespaces=list(namespaces))
    return rows
