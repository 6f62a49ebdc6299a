"""Nominating the claims that might answer a question. The indexes nominate; they do not rank."""

import asyncio
import re
from collections.abc import Collection, Mapping
from typing import Any

from claimgraph.domain.embedding import Vector
from claimgraph.domain.ranking import Nominee
from claimgraph.domain.times import END
from claimgraph.store.filters import Filters
from claimgraph.store.graph import ViewedGraph
from claimgraph.store.values import to_vector

# Each nominee of an index costs about as much as comparing this many claims with the question.
_SCANS_PER_FETCH = 3
_WIDEST_FETCH = 50_000
_WIDEST_SELECTIVE_FETCH = 2_000
# Fetch this many times what the share of eligible claims suggests.
_SPARE = 2
_NOT_A_WORD = re.compile(r"\W")


async def nominate(
    graph: ViewedGraph, vector: Vector, terms: Mapping[str, float], filters: Filters, pool: int
) -> list[Nominee]:
    """The `pool` nearest eligible claims, and the `pool` that best match the terms."""
    vantage, scope = graph.vantage, filters.scope
    wide = scope.include_document_meta or scope.include_non_asserted
    parameters = {
        **filters.parameters(vantage),
        "vector": to_vector(vector),
        "pool": pool,
        "searchable": [True, False] if wide else [True],
        # A claim is marked as expired only after it has ceased to hold.
        "believed_past": min(vantage.on or END, vantage.at),
        "begun_by": vantage.on_through or vantage.on or END,
    }
    # How many of the index's nominees it should take to fill the pool, and how many is too many.
    fetch, scan, widest = pool, "search/scan", _WIDEST_FETCH
    if filters.subject_id:
        size, total = await graph.one("search/subject_size", subject_id=filters.subject_id)
        fetch = _SPARE * pool * total // max(size, 1)
        scan, widest = "search/scan_subject", size // _SCANS_PER_FETCH
    elif filters.selective:
        scan, widest = "search/scan_matching", _WIDEST_SELECTIVE_FETCH

    # Terms are lower case, so none is one of Lucene's operators.
    lucene = " ".join(_NOT_A_WORD.sub(r"\\\g<0>", term) for term in terms)
    searches = ["search/nearest", "search/worded"] if terms else ["search/nearest"]
    found = await asyncio.gather(
        *(_widen(graph, name, {**parameters, "lucene": lucene}, fetch, widest) for name in searches)
    )
    if None in found:
        found = [await graph.one(scan, terms=list(terms.items()), **parameters)]
    return [Nominee(*row) for rows in found for row in rows or ()]


async def among(
    graph: ViewedGraph, vector: Vector, filters: Filters, ids: Collection[str]
) -> list[Nominee]:
    """Those of the particles that are eligible."""
    given = {"ids": list(ids), "vector": to_vector(vector), "pool": len(ids)}
    found = await graph.one("search/among", **given, **filters.parameters(graph.vantage))
    return [Nominee(*row) for row in found["rows"]]


async def count_unextracted(graph: ViewedGraph) -> int:
    return int(await graph.one("search/unextracted"))


async def _widen(
    graph: ViewedGraph, name: str, parameters: dict[str, Any], fetch: int, widest: int
) -> list[Any] | None:
    """Fetch more and more until the pool is full or the index has no more.

    None if that would take a fetch wider than `widest`, when a scan is the quicker way.
    """
    pool = parameters["pool"]
    while 0 < fetch <= widest:
        found = await graph.one(name, fetch=fetch, **parameters)
        rows: list[Any] = found["rows"]
        if len(rows) >= pool or found["seen"] < fetch:
            return rows
        fetch = _SPARE * fetch * pool // max(len(rows), pool // 10)
    return None
