"""Moving a store to another embedding model, in steps that survive an interruption."""

from collections.abc import Sequence

from claimgraph import cypher
from claimgraph.domain.embedding import EmbeddingProfile, Vector
from claimgraph.domain.errors import EmbeddingMismatch
from claimgraph.store import ledger, schema
from claimgraph.store.graph import Graph
from claimgraph.store.ledger import Write
from claimgraph.store.values import to_vector


async def begin(graph: Graph, profile: EmbeddingProfile) -> str:
    """Stop searches and new claims. Returns the id of the last particle already moved."""
    (through,) = await ledger.locked(
        graph, lambda write: write.run("embeddings/begin", target=str(profile))
    )
    await schema.change(graph, cypher.statement("schema/drop_vector_index"))
    return str(through)


async def next_batch(graph: Graph, after: str, limit: int) -> dict[str, str]:
    """The content of the next particles, by id."""
    return dict(await graph.read("embeddings/next_batch", after=after, limit=limit))


async def replace(
    graph: Graph, profile: EmbeddingProfile, ids: Sequence[str], vectors: Sequence[Vector]
) -> None:
    rows = list(zip(ids, map(to_vector, vectors), strict=True))
    (replaced,) = await ledger.locked(
        graph, lambda write: write.run("embeddings/replace", target=str(profile), rows=rows)
    )
    if not replaced:
        raise _taken_over()


async def finish(write: Write, profile: EmbeddingProfile) -> None:
    if not await write.run("embeddings/finish", target=str(profile), profile=dict(profile)):
        raise _taken_over()


def _taken_over() -> EmbeddingMismatch:
    return EmbeddingMismatch("Another `claimgraph db reembed` has taken over.")
