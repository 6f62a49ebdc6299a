"""What duplicates, splits and matches are worked out from."""

from collections.abc import Iterable, Sequence

from claimgraph.domain.claim_samples import Sample, SampledClaim
from claimgraph.domain.duplicates import Identity
from claimgraph.store.graph import ViewedGraph
from claimgraph.store.ledger import unique


async def identities(graph: ViewedGraph) -> list[Identity]:
    return [
        Identity(
            subject_id,
            names,
            [pin[0] for pin in pins],
            [key for pin in pins for key in pin[1:]],
            might_be,
        )
        for subject_id, names, pins, might_be in await graph.one("suggestions/identities")
    ]


async def distinct_pairs(graph: ViewedGraph) -> set[frozenset[str]]:
    return {frozenset(pair) for pair in await graph.read("suggestions/distinct_pairs")}


async def samples(graph: ViewedGraph, ids: Iterable[str], size: int) -> dict[str, Sample]:
    """Up to `size` of each subject's active claims."""
    rows = await graph.one("suggestions/samples", ids=unique(ids), size=size)
    return {
        subject_id: Sample(total, [SampledClaim(*claim) for claim in claims])
        for subject_id, total, claims in rows
    }


async def claim_counts(graph: ViewedGraph, fewest: int) -> dict[str, int]:
    """The subjects with at least `fewest` active claims, those with most first."""
    return dict(await graph.one("suggestions/claim_counts", fewest=fewest))


async def named_like(
    graph: ViewedGraph, key: str, pieces: Sequence[str], classes: Sequence[str], limit: int
) -> list[tuple[str, bool]]:
    """Subjects' ids, likeliest first, each with whether `key` is one of its firm names.

    `classes` are in lower case, and "" stands for no class.
    """
    return await graph.read(
        "suggestions/named_like", key=key, pieces=list(pieces), classes=list(classes), limit=limit
    )


async def namespaces(graph: ViewedGraph) -> list[str]:
    return await graph.read("suggestions/namespaces")


async def classes(graph: ViewedGraph) -> list[str]:
    return await graph.read("suggestions/classes")
