"""What the curation queue reads beyond its finders, and the gestures that it keeps."""

from collections.abc import Iterable
from datetime import datetime

from claimgraph.domain.cards import Gesture, Handling, Lead
from claimgraph.domain.lint import Stake
from claimgraph.domain.records import Kind
from claimgraph.store.graph import ViewedGraph
from claimgraph.store.ledger import Write, unique


async def stakes(graph: ViewedGraph, ids: Iterable[str]) -> dict[str, Stake]:
    wanted = unique(ids)
    rows = await graph.one("queue/stakes", ids=wanted) if wanted else ()
    return {particle_id: Stake(*stake) for particle_id, stake in rows}


async def worth(graph: ViewedGraph) -> dict[str, float]:
    """The effective confidence of every believed claim."""
    return dict(await graph.one("queue/worth", particle_ids=None))


async def contradicted(graph: ViewedGraph) -> list[list[str]]:
    return list(await graph.one("queue/contradicted"))


async def handlings(graph: ViewedGraph, prefix: str = "") -> dict[str, Handling]:
    """By key, the latest gesture on each card whose key begins so."""
    return {
        key: Handling(Gesture(name), until and datetime.fromisoformat(until))
        for key, name, until in await graph.one("queue/gestures", prefix=prefix)
    }


async def claims_of(graph: ViewedGraph, key: str) -> list[str]:
    """The claims of a card that has been acted on."""
    return await graph.read("queue/claims_of", card=key)


async def record(write: Write, lead: Lead, handling: Handling) -> None:
    (touched,) = await write.run(
        "queue/record",
        card=lead.key,
        name=handling.gesture,
        until=handling.until,
        event_id=write.event_id,
        particle_ids=list(lead.particle_ids),
        subject_ids=list(lead.subject_ids),
        entry_ids=list(lead.entry_ids),
    )
    for kind, record_id, label in touched:
        write.touch(Kind(kind), record_id, label)
    write.counts[handling.gesture] += 1
