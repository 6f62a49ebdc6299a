"""Claims as a judge is given them."""

from collections.abc import Iterable
from typing import Any

from claimgraph.domain.claims import Role, Triple
from claimgraph.domain.judging import Referent, Statement
from claimgraph.store.graph import ViewedGraph
from claimgraph.store.ledger import unique
from claimgraph.store.values import from_neo4j


async def by_id(graph: ViewedGraph, ids: Iterable[str]) -> dict[str, Statement]:
    rows = await graph.one("particles/statements", ids=unique(ids))
    return {particle_id: to_statement(row) for particle_id, row in rows}


def to_statement(row: list[Any]) -> Statement:
    """From what the fragment `statement` returns."""
    content, links, triple, valid_from, valid_until = row
    return Statement(
        content,
        tuple(Referent(id_, mention, Role(role)) for _, id_, mention, role in sorted(links)),
        triple and Triple(**triple),
        from_neo4j(valid_from),
        from_neo4j(valid_until),
    )
