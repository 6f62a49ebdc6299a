"""A worker's hold on the snapshots that it is extracting."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from uuid import uuid4

import psutil

from claimgraph.domain.corpus import ExtractionStatus
from claimgraph.domain.errors import ClaimgraphError
from claimgraph.store import extraction, ledger
from claimgraph.store.extraction import LEASE_SECONDS, Lease
from claimgraph.store.graph import Graph


class Leases:
    """A lease lasts while it is renewed. On one machine, a dead worker's is taken over at once."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        process = psutil.Process()
        self.worker = f"{socket.gethostname()} {process.pid} {process.create_time():.0f} {uuid4()}"
        self.snapshot_ids: set[str] = set()

    async def take(self, snapshot_id: str) -> Lease:
        # Noted first, so that an interruption during the commit still gives the lease back.
        self.snapshot_ids.add(snapshot_id)
        lease = await extraction.lease(self._graph, snapshot_id, self.worker, dead=())
        if lease.holder and lease.holder != self.worker and _is_dead(lease.holder):
            lease = await extraction.lease(self._graph, snapshot_id, self.worker, [lease.holder])
        if lease.holder != self.worker:
            self.snapshot_ids.remove(snapshot_id)
        return lease

    @asynccontextmanager
    async def kept(self) -> AsyncIterator[None]:
        """Renew the leases while the block runs, and give back any that are left at its end."""
        renewing = asyncio.create_task(self._renew())
        try:
            yield
        finally:
            renewing.cancel()
            if left := dict.fromkeys(self.snapshot_ids, (ExtractionStatus.PENDING, None)):
                # If the database has gone, the leases simply expire.
                with suppress(ClaimgraphError):
                    await ledger.locked(
                        self._graph, lambda write: extraction.release(write, self.worker, left)
                    )

    async def _renew(self) -> None:
        while True:
            await asyncio.sleep(LEASE_SECONDS / 4)
            with suppress(ClaimgraphError):
                await ledger.locked(
                    self._graph,
                    lambda write: extraction.renew(write, self.snapshot_ids, self.worker),
                )


def _is_dead(worker: str) -> bool:
    """Being wrong is safe: a worker whose lease was taken cannot commit."""
    host, pid, started, _ = worker.rsplit(" ", 3)
    if host != socket.gethostname():
        return False
    try:
        process = psutil.Process(int(pid))
        # The start time tells a reused process id. It shifts a little when the clock is set.
        reused = abs(process.create_time() - float(started)) > 2
        return reused or process.status() == psutil.STATUS_ZOMBIE
    except psutil.Error as error:
        return isinstance(error, psutil.NoSuchProcess)
