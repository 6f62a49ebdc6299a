"""Starting again from the corpus: destroying all claims, and what comes of them."""

import asyncio

from claimgraph.domain.base import Model
from claimgraph.domain.decisions import UNDOABLE
from claimgraph.domain.records import EventType
from claimgraph.platform.context import Context
from claimgraph.store import clearing, ledger

_DECISIONS = {
    *UNDOABLE,
    EventType.PARTICLE_RETRACTED,
    EventType.PARTICLE_SUPERSEDED,
    EventType.PARTICLE_TAGGED,
    EventType.PARTICLE_UNTAGGED,
    EventType.RELATION_ADDED,
    EventType.RELATION_REMOVED,
    EventType.DUPLICATES_MERGED,
    EventType.CONFLICT_REVIEWED,
    EventType.CARD_CURATED,
}


class Losses(Model):
    """What a reset destroys."""

    claims: int
    subjects: int
    # Active claims that no kept text states: assertions, inferences, and the claims of sources
    # that are ephemeral or whose blob is missing.
    irreplaceable_claims: int
    # Changes that curators made to claims and subjects.
    decisions: int


class ResetReport(Losses):
    pending_sources: int


async def count_losses(ctx: Context) -> Losses:
    texts = await clearing.cited_texts(ctx.graph)
    lost = [text for text in texts if not await asyncio.to_thread(ctx.blobs.has, text)]
    return Losses(**await clearing.losses(ctx.graph, _DECISIONS, lost))


async def reset(ctx: Context) -> ResetReport:
    """Keeps the corpus, the event log, trust rules, lenses and taxonomies.

    Sources are made pending first, so an interrupted reset leaves none that passes for extracted.
    That is done again at the end, in case a worker has finished one meanwhile.
    """
    losses = await count_losses(ctx)

    async def step(write: ledger.Write) -> int | None:
        """None until nothing is left to destroy."""
        if await clearing.drop_derived(write):
            return None
        pending = await clearing.requeue_all(write)
        write.counts.update(resets=1, claims=losses.claims, entries=pending)
        return pending

    await ledger.locked(ctx.graph, clearing.requeue_all)
    pending = None
    with ctx.reporter.progress("Dropping claims"):
        while pending is None:
            pending = await ledger.commit(ctx.graph, EventType.STORE_RESET, ctx.actor, step)
    return ResetReport(**dict(losses), pending_sources=pending)
