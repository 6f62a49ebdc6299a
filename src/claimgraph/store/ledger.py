"""Writes. Each locks the store, takes the next instant, and commits together with its event."""

import asyncio
import json
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from datetime import timedelta
from typing import Any, TypeVar, cast
from uuid import uuid4

from neo4j import AsyncManagedTransaction

from claimgraph import cypher
from claimgraph.domain.base import SHARED
from claimgraph.domain.records import EventType, Kind
from claimgraph.domain.status import Status, StatusReason
from claimgraph.domain.trust import DEFAULT_POLICY
from claimgraph.domain.view import Head, Vantage
from claimgraph.store.graph import Graph, ViewedGraph, run
from claimgraph.store.values import from_neo4j

T = TypeVar("T")


async def read_head(graph: Graph) -> Head | None:
    """None if the database holds no store yet."""
    return next((Head(**head) for head in await graph.read("ledger/head")), None)


class Write:
    """A transaction that holds the store's lock. `at` stamps all that it writes.

    No other write runs meanwhile, so what it reads stays true until it commits.
    """

    def __init__(self, transaction: AsyncManagedTransaction, locked: dict[str, Any]) -> None:
        self._transaction = transaction
        # A transaction runs one statement at a time, though reads may ask for several at once.
        self._turn = asyncio.Lock()
        self.head = Head(**locked["head"])
        self.at = max(from_neo4j(locked["clock"]), self.head.at + timedelta(microseconds=1))
        self.event_id = str(uuid4())
        # The event's payload.
        self.counts: Counter[str] = Counter()
        self._touched: dict[Kind, set[str]] = {kind: set() for kind in Kind}
        # The status that each particle is left with.
        self.statuses: dict[str, tuple[Status, StatusReason | None]] = {}
        self._passed: dict[str, list[Status]] = {}
        # Claims that must be checked for conflicts again, as a pair of theirs has closed.
        self.loosened: list[str] = []
        self._labels: set[str] = set()

    async def run(self, name: str, /, **parameters: Any) -> list[Any]:
        async with self._turn:
            given = {"at": self.at, **parameters}
            return await run(self._transaction, cypher.statement(name, given), given)

    read = run

    def view(self, vantage: Vantage | None = None) -> ViewedGraph:
        """The graph with this write in it: as `vantage`'s reader sees it, or under every label."""
        labels = (*self.head.labels, *self._labels)
        vantage = vantage or Vantage(self.at, self.at, None, labels, 0.0, DEFAULT_POLICY, None)
        return ViewedGraph(self, replace(vantage, at=self.at))

    def touch(self, kind: Kind, record_id: str, label: str | None) -> None:
        """Note a changed record for the event."""
        self._touched[kind].add(record_id)
        self._labels.add(label or SHARED)

    def set_status(
        self, particle_id: str, label: str, status: Status, reason: StatusReason | None = None
    ) -> None:
        """Note a particle's new status. The event's edge to it is its status history."""
        self.touch(Kind.PARTICLE, particle_id, label)
        if (earlier := self.statuses.get(particle_id)) and earlier[0] is not status:
            self._passed.setdefault(particle_id, []).append(earlier[0])
        self.statuses[particle_id] = (status, reason)

    async def record(self, event_type: EventType, actor: str, reason: str | None = None) -> None:
        """Log the event and advance the store. A write that changed nothing leaves no event."""
        if not (self._labels or +self.counts):
            return
        await self.run(
            "ledger/record_event",
            id=self.event_id,
            seq=self.head.seq + 1,
            type=event_type,
            actor=actor,
            payload=json.dumps(+self.counts),
            labels=sorted(self._labels),
            reasons=[reason] if reason else [],
            particles=[
                (
                    particle_id,
                    *self.statuses.get(particle_id, (None, None)),
                    self._passed.get(particle_id),
                )
                for particle_id in self._touched[Kind.PARTICLE]
            ],
            subjects=list(self._touched[Kind.SUBJECT]),
            entries=list(self._touched[Kind.ENTRY]),
        )


async def locked(graph: Graph, work: Callable[[Write], Awaitable[T]]) -> T:
    """Run bookkeeping, which is no part of the ledger's history, under the store's lock.

    `work` is run again after a deadlock, so it must have no effect outside the transaction.
    """

    async def attempt(transaction: AsyncManagedTransaction) -> T:
        (state,) = await run(transaction, cypher.statement("ledger/lock"), {})
        return await work(Write(transaction, state))

    return await graph.transact(attempt)


class _RolledBack(Exception):
    """Ends a dry run's transaction, and carries its result."""


async def commit(
    graph: Graph,
    event_type: EventType,
    actor: str,
    work: Callable[[Write], Awaitable[T]],
    reason: str | None = None,
    dry_run: bool = False,
) -> T:
    """Run a change under the store's lock, and log its event in the same transaction.

    A dry run makes the same writes and rolls them back, so it shows exactly their effect.
    """

    async def recorded(write: Write) -> T:
        result = await work(write)
        if dry_run:
            raise _RolledBack(result)
        await write.record(event_type, actor, reason)
        return result

    try:
        return await locked(graph, recorded)
    except _RolledBack as rolled_back:
        return cast(T, rolled_back.args[0])


def unique(values: Iterable[T]) -> list[T]:
    return list(dict.fromkeys(values))
