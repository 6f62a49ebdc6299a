"""The vectors, subjects and slots of many claims at once."""

import asyncio

from claimgraph.domain.nearness import Outline
from claimgraph.store.graph import ViewedGraph

# Ids are UUIDs, so these split the store evenly. The server then prepares one part while another
# is being read here, and never holds every vector in one result.
_PARTS = "0123456789abcdef"
_PARTS_AT_ONCE = 3


async def of_claims(graph: ViewedGraph, dim: int, subject_id: str | None) -> list[Outline]:
    """Of the believed, truth-apt claims about one subject, or about any, in order of id."""
    turn = asyncio.Semaphore(_PARTS_AT_ONCE)

    async def read(name: str, **parameters: str) -> list[Outline]:
        async with turn:
            rows = await graph.one(name, dim=dim, **parameters)
        return [
            Outline(id_, vector.to_numpy(), [subject_id] if subject_id else subject_ids, slots)
            for id_, vector, subject_ids, slots in rows
            if subject_ids
        ]

    if subject_id:
        parts = [await read("relations/subject_outlines", subject_id=subject_id)]
    else:
        parts = await asyncio.gather(*(read("relations/outlines", prefix=p) for p in _PARTS))
    return sorted((outline for part in parts for outline in part), key=lambda each: each.id)
