"""Opening a store: checking the server, and bringing the graph to this release's format."""

import asyncio
import random
import re
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from neo4j import AsyncManagedTransaction

from claimgraph import cypher
from claimgraph.domain.embedding import EmbeddingProfile
from claimgraph.domain.errors import DatabaseError, IncompatibleStore
from claimgraph.store.graph import Graph, run
from claimgraph.store.ledger import read_head

# The first release whose vector search can filter on a list of values.
OLDEST_SERVER = (2026, 6)
_SCHEMA_ATTEMPTS = 5


def check_server(agent: str) -> None:
    """Refuse a server that is too old. Aura is always current, though it calls itself 5.x."""
    version = tuple(int(number) for number in re.findall(r"\d+", agent.partition("/")[2])[:2])
    if version < OLDEST_SERVER and "aura" not in agent.lower():
        raise IncompatibleStore(
            f"The server is {agent.replace('/', ' ')}, and claimgraph needs Neo4j "
            f"{OLDEST_SERVER[0]}.{OLDEST_SERVER[1]:02} or later.",
            "Upgrade it, or unset CLAIMGRAPH_NEO4J_URI to use the managed server.",
        )


async def migrate(
    graph: Graph,
    profile: Callable[[], Awaitable[EmbeddingProfile]],
    migrations: Sequence[cypher.Migration] | None = None,
) -> None:
    """Apply the migrations that the store lacks. `profile` is called only if there are any.

    A migration is recorded after it has run, so an interrupted one runs again: each must be
    safe to repeat.
    """
    check_server(await graph.server_agent())
    migrations = migrations or cypher.migrations()
    head = await read_head(graph)
    version, latest = head.format_version if head else 0, migrations[-1].number
    if version > latest:
        raise IncompatibleStore(
            f"The store has format {version}, from a newer release; this one reads up to {latest}.",
            "Upgrade claimgraph.",
        )
    for migration in migrations[version:]:
        await change(graph, *migration.statements)
        (dim,) = await change(
            graph, cypher.statement("schema/create_store"), profile=dict(await profile())
        )
        await create_vector_index(graph, dim)
        await change(
            graph,
            cypher.statement("schema/record_migration"),
            number=migration.number,
            name=migration.name,
        )


async def create_vector_index(graph: Graph, dim: int) -> None:
    """Create the index if it is missing, and wait until every index can be used."""
    await change(graph, cypher.statement("schema/create_vector_index"), dim=dim)
    await change(graph, cypher.statement("schema/await_indexes"))


async def change(graph: Graph, *statements: str, **parameters: Any) -> list[Any]:
    """Run statements in one transaction, outside the store's lock. Returns the last one's rows."""

    async def work(transaction: AsyncManagedTransaction) -> list[Any]:
        return [await run(transaction, text, parameters) for text in statements][-1]

    for _ in range(_SCHEMA_ATTEMPTS - 1):
        try:
            return await graph.transact(work)
        except DatabaseError:
            # Two first runs that create one index at once can fail despite IF NOT EXISTS.
            await asyncio.sleep(random.uniform(0.1, 0.5))
    return await graph.transact(work)


async def counts(graph: Graph) -> dict[str, int]:
    """How many records of each kind the store holds, whatever their status or label."""
    (found,) = await graph.read("schema/counts")
    return dict(found)
