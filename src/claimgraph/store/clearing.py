"""The little that is ever destroyed: what nothing refers to, and on a reset, all claims."""

from collections.abc import Collection
from dataclasses import dataclass

from claimgraph.domain.records import EventType
from claimgraph.domain.times import END
from claimgraph.store.graph import Reader, ViewedGraph
from claimgraph.store.ledger import Write
from claimgraph.store.retraction import requeue

# Nodes that mean nothing by themselves.
_ATTACHMENTS = ("Name", "ExternalId", "Class", "Authority", "Slot", "Reason")
# Claims first, so that an interrupted reset leaves none without its subjects.
_DERIVED = ("Particle", "Slot", "Subject", "Name", "ExternalId", "Class", "Authority", "Gesture")
_DROP_BATCH = 2_000


@dataclass(frozen=True, slots=True)
class BlobUse:
    hash: str
    entry_id: str
    uri: str | None
    snapshot_id: str
    retracted: bool


async def blob_uses(graph: Reader) -> list[BlobUse]:
    (rows,) = await graph.read("corpus/blobs")
    return [BlobUse(*row) for row in rows]


async def unlinked_subjects(graph: ViewedGraph) -> list[str]:
    return await graph.read("corpus/unlinked_subjects")


async def loose_nodes(write: Write, destroy: bool) -> int:
    """How many nodes have no edge at all."""
    nodes = 0
    for label in _ATTACHMENTS:
        nodes += (await write.run("schema/loose_nodes", label=label, destroy=destroy))[0]
    write.counts["nodes"] += nodes if destroy else 0
    return nodes


async def cited_texts(graph: Reader) -> list[str]:
    """The hashes of the texts that claims would be rebuilt from."""
    return await graph.read("corpus/cited_texts", at=END)


async def losses(
    graph: Reader, decisions: Collection[EventType], lost_texts: Collection[str]
) -> dict[str, int]:
    (found,) = await graph.read(
        "schema/losses", decisions=list(decisions), lost=list(lost_texts), at=END
    )
    return dict(found)


async def requeue_all(write: Write) -> int:
    """Have the whole corpus extracted from the start. Returns how many sources that is."""
    (entry_ids,) = await write.run("corpus/document_ids")
    return await requeue(write, entry_ids)


async def drop_derived(write: Write) -> int:
    """Destroy one batch of the claims and what comes of them. Returns its size: 0 at the end."""
    for label in _DERIVED:
        (nodes,) = await write.run("schema/drop_nodes", label=label, limit=_DROP_BATCH)
        if nodes:
            return int(nodes)
    return 0
