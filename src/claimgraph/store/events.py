"""Reading the event log."""

import json
from collections.abc import Sequence
from typing import Any

from claimgraph.domain.records import Event, EventDetail, EventType
from claimgraph.store.graph import ViewedGraph


async def recent(
    graph: ViewedGraph, touching: Sequence[str], event_type: EventType | None, limit: int
) -> list[Event]:
    """The newest events that touched all of the records in `touching`."""
    name = "events/touching" if touching else "events/recent"
    rows = await graph.read(name, ids=touching, type=event_type, limit=limit)
    return [Event(**_fields(row)) for row in rows]


async def find(graph: ViewedGraph, prefix: str, limit: int) -> list[EventDetail]:
    rows = await graph.read("events/find", prefix=prefix, limit=limit)
    return [
        EventDetail(**_fields(row), touched=sorted(touched, key=lambda t: (t["kind"], t["id"])))
        for row, touched in rows
    ]


def _fields(row: dict[str, Any]) -> dict[str, Any]:
    return {**row, "payload": json.loads(row["payload"])}
