"""Reading particles."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Any

from claimgraph.domain.disputes import Ties
from claimgraph.domain.paging import Cursor, Row
from claimgraph.domain.records import Particle, Provenance
from claimgraph.domain.status import Status
from claimgraph.store.graph import Reader, ViewedGraph
from claimgraph.store.ledger import Write, unique
from claimgraph.store.values import newest_first


async def by_id(graph: ViewedGraph, ids: Iterable[str]) -> dict[str, Particle]:
    rows = await graph.one("particles/by_id", ids=unique(ids))
    return {row["id"]: _particle(row) for row in rows}


async def find(graph: ViewedGraph, prefix: str, limit: int) -> list[str]:
    return await graph.read("particles/find", prefix=prefix, limit=limit)


async def provenance(graph: ViewedGraph, ids: Iterable[str]) -> dict[str, list[Provenance]]:
    """Each particle's evidence, oldest first."""
    found = defaultdict(list)
    for particle_id, row in await graph.one("particles/provenance", ids=unique(ids)):
        found[particle_id].append(Provenance(**row))
    return dict(found)


async def ties(graph: ViewedGraph, ids: Iterable[str]) -> dict[str, Ties]:
    """The ties of those that have any."""
    return {
        particle_id: Ties(
            equivalents=dict(equivalents),
            rivals={rival_id: pair_id for _, pair_id, rival_id in sorted(rivals)},
            stances=sorted(stances, key=itemgetter("position", "particle_id")),
        )
        for particle_id, equivalents, rivals, stances in await graph.one(
            "particles/ties", ids=unique(ids)
        )
    }


async def disputed(graph: ViewedGraph, limit: int) -> list[str]:
    return await graph.read("particles/disputed", limit=limit)


async def by_fingerprint(graph: ViewedGraph, prefix: str, limit: int) -> tuple[int, list[str]]:
    total, ids = await graph.one("particles/by_fingerprint", prefix=prefix, limit=limit)
    return total, ids


async def retag(
    write: Write, particle_id: str, added: Sequence[str], removed: Sequence[str]
) -> tuple[int, int]:
    """`removed` is in lower case. Returns how many tags changed and, if any, how many are left."""
    rows = await write.run("particles/retag", id=particle_id, added=added, removed=removed)
    return (rows[0][0], rows[0][1]) if rows else (0, 0)


async def statuses(graph: Reader) -> list[tuple[str, str]]:
    """The id and present status of every particle."""
    (rows,) = await graph.read("particles/statuses")
    return list(rows)


async def page(
    graph: ViewedGraph, status: Status | None, after: Cursor | None, limit: int
) -> list[Row[Particle]]:
    rows = await graph.one(
        "particles/page", status=status, limit=limit, **newest_first(after, graph.vantage.at)
    )
    return _rows(rows)


async def count(graph: ViewedGraph, status: Status | None) -> int:
    return int(await graph.one("particles/count", status=status))


async def pages_about(
    graph: ViewedGraph,
    subject_ids: Iterable[str],
    status: Status | None,
    after: Cursor | None,
    limit: int,
) -> dict[str, list[Row[Particle]]]:
    pages = await graph.read(
        "subjects/particle_pages",
        ids=unique(subject_ids),
        status=status,
        limit=limit,
        **newest_first(after, graph.vantage.at),
    )
    return {subject_id: _rows(rows) for subject_id, rows in pages}


async def counts_about(
    graph: ViewedGraph, subject_ids: Iterable[str], status: Status | None
) -> dict[str, int]:
    ids = unique(subject_ids)
    return dict(await graph.read("subjects/particle_counts", ids=ids, status=status))


def _rows(rows: list[dict[str, Any]]) -> list[Row[Particle]]:
    return [Row(_particle(row), row["asserted_at"], row["id"]) for row in rows]


def _particle(row: dict[str, Any]) -> Particle:
    row["status"], row["status_reason"] = row.pop("standing")
    # Kept as JSON because Neo4j has no nested values, mixed lists or integers past 64 bits.
    row["properties"] = row["properties"] and json.loads(row["properties"])
    return Particle(**row)
