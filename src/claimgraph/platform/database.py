"""The store as a whole: its state, and changing its embedding model."""

import asyncio

from claimgraph.domain.base import Model
from claimgraph.domain.embedding import EmbeddingProfile
from claimgraph.domain.records import EventType
from claimgraph.platform.context import Context
from claimgraph.store import embeddings, ledger, schema
from claimgraph.store.graph import Graph

_REEMBED_BATCH = 500


class StoreState(Model):
    server: str
    # The rest are None until the store has been created.
    format_version: int | None
    embedding_profile: EmbeddingProfile | None
    counts: dict[str, int] | None


async def describe_store(graph: Graph) -> StoreState:
    """Changes nothing, so it also works on a store that this release would refuse."""
    server = await graph.server_agent()
    schema.check_server(server)
    head = await ledger.read_head(graph)
    return StoreState(
        server=server.replace("/", " "),
        format_version=head.format_version if head else None,
        embedding_profile=head.profile if head else None,
        counts=await schema.counts(graph) if head else None,
    )


async def check_health(ctx: Context) -> None:
    """Raise at once if the database cannot be reached."""
    await ctx.graph.server_agent()


async def load_embedder(ctx: Context) -> None:
    """Download and load the embedding model now, so that no later request waits for it."""
    await asyncio.to_thread(ctx.embedder.embed, ["ready"])


class ReembedReport(Model):
    profile: EmbeddingProfile
    particles: int


async def reembed(ctx: Context) -> ReembedReport:
    """Embed every particle with the model now set. An interrupted run goes on where it stopped.

    Meanwhile, searches and new claims are refused, so vectors are never mixed.
    """
    await load_embedder(ctx)
    profile, graph, moved = ctx.embedder.profile, ctx.graph, 0
    head = await ledger.read_head(graph)
    if head and head.profile == profile:
        return ReembedReport(profile=profile, particles=0)

    after = await embeddings.begin(graph, profile)
    total = (await schema.counts(graph))["particles"]
    with ctx.reporter.progress("Embedding", total) as advance:
        while batch := await embeddings.next_batch(graph, after, _REEMBED_BATCH):
            vectors = await asyncio.to_thread(ctx.embedder.embed, list(batch.values()))
            await embeddings.replace(graph, profile, list(batch), vectors)
            after, moved = next(reversed(batch)), moved + len(batch)
            advance(len(batch))
    with ctx.reporter.progress("Indexing"):
        await schema.create_vector_index(graph, profile.dim)

    async def finish(write: ledger.Write) -> None:
        await embeddings.finish(write, profile)
        write.counts.update(particles=total, dim=profile.dim)

    await ledger.commit(graph, EventType.STORE_REEMBEDDED, ctx.actor, finish)
    return ReembedReport(profile=profile, particles=moved)
