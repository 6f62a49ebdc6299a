"""Nominating the claims that might answer a question. The indexes nominate; they do not rank."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from claimgraph.domain.claims import Modality, Polarity, Scope
from claimgraph.domain.embedding import Vector
from claimgraph.domain.ranking import Nominee
from claimgraph.domain.times import END
from claimgraph.store.graph import ViewedGraph
from claimgraph.store.values import to_vector

# Up to this many claims, comparing each of a subject's with the question beats the index.
_SMALL_SUBJECT = 2_000
_WIDEST_VECTOR_FETCH = 5_000
_NOT_A_WORD = re.compile(r"\W")


@dataclass(frozen=True, slots=True)
class Filters:
    """What a query asks of a claim, beyond the view."""

    subject_id: str | None
    polarities: Sequence[Polarity]
    scopes: Sequence[Scope]
    modality: Modality | None


async def nominate(
    graph: ViewedGraph, vector: Vector, terms: Sequence[str], filters: Filters, pool: int
) -> list[Nominee]:
    """The `pool` nearest eligible claims, and the `pool` that best match the terms."""
    vantage = graph.vantage
    narrow = len(filters.polarities) == len(filters.scopes) == 1
    parameters = {
        "vector": to_vector(vector),
        "pool": pool,
        "subject_id": filters.subject_id,
        "polarities": filters.polarities,
        "scopes": filters.scopes,
        "modality": filters.modality,
        "searchable": [True] if narrow else [True, False],
        "begun_by": vantage.on or END,
        "unexpired_at": vantage.on or vantage.now,
    }
    size = None
    if filters.subject_id:
        size = await graph.one("search/subject_size", subject_id=filters.subject_id)
    if size is not None and size <= _SMALL_SUBJECT:
        rows = await graph.one("search/scan_subject", **{**parameters, "pool": _SMALL_SUBJECT})
    else:
        near, worded = await asyncio.gather(
            _nearest(graph, parameters), _worded(graph, terms, parameters)
        )
        rows = near + worded
    return [Nominee(*row) for row in rows]


async def count_unextracted(graph: ViewedGraph) -> int:
    return int(await graph.one("search/unextracted"))


async def _nearest(graph: ViewedGraph, parameters: dict[str, Any]) -> list[Any]:
    rows, complete = await _widen(graph, "search/nearest", parameters, _WIDEST_VECTOR_FETCH)
    if not complete:
        scan = "search/scan_subject" if parameters["subject_id"] else "search/scan"
        rows = await graph.one(scan, **parameters)
    return rows


async def _worded(
    graph: ViewedGraph, terms: Sequence[str], parameters: dict[str, Any]
) -> list[Any]:
    if not terms:
        return []
    # Terms are lower case, so none is one of Lucene's operators.
    lucene = " ".join(_NOT_A_WORD.sub(r"\\\g<0>", term) for term in terms)
    rows, _ = await _widen(graph, "search/worded", {**parameters, "lucene": lucene}, None)
    return rows


async def _widen(
    graph: ViewedGraph, name: str, parameters: dict[str, Any], widest: int | None
) -> tuple[list[Any], bool]:
    """Fetch more and more until the pool is full or the index has no more.

    Also returns False if it gave up because the next fetch would be wider than `widest`.
    """
    pool = fetch = parameters["pool"]
    while True:
        found = await graph.one(name, fetch=fetch, **parameters)
        rows = found["rows"]
        if len(rows) >= pool or found["seen"] < fetch:
            return rows, True
        # Twice what the share that passed so far suggests.
        fetch = min(2 * fetch * pool // max(len(rows), 1), 20 * fetch)
        if widest and fetch > widest:
            return rows, False
