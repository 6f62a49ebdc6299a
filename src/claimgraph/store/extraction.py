"""The state of extraction: which snapshots are unfinished, who holds them, what is done."""

from collections import ChainMap
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from claimgraph.domain.claims import content_key
from claimgraph.domain.corpus import ExtractionStatus, Held
from claimgraph.domain.documents import Chunk
from claimgraph.domain.requoting import Evidence, Span
from claimgraph.store import ledger
from claimgraph.store.corpus import to_held
from claimgraph.store.graph import Graph, ViewedGraph
from claimgraph.store.ledger import Write

LEASE_SECONDS = 60


@dataclass(frozen=True, slots=True)
class DoneChunk:
    """Where a chunk that has been extracted stands."""

    snapshot_id: str
    start: int


# By work key, the chunks of an entry whose claims are in the graph, in whichever snapshot.
Done = Mapping[str, DoneChunk]


@dataclass(frozen=True, slots=True)
class Base:
    """The last extracted version of an APPEND_ONLY source."""

    snapshot_id: str
    text_hash: str


@dataclass(frozen=True, slots=True)
class Past:
    """What extraction has made of an unfinished snapshot's entry so far."""

    done: Done = field(default_factory=dict)
    base: Base | None = None
    # Whether the snapshot is to replace claims that a model made.
    needs_model: bool = False


@dataclass(frozen=True, slots=True)
class Lease:
    # None once the snapshot needs no more work.
    holder: str | None
    done: Done
    # Whether any claim has ever cited its source.
    was_cited: bool


@dataclass(frozen=True, slots=True)
class Finished:
    """A chunk of a snapshot that needs no more work. `earlier` is its twin in an older version."""

    snapshot_id: str
    key: str
    chunk: Chunk
    earlier: DoneChunk | None
    # The contents of the claims that were rejected.
    rejected: Sequence[str]
    # Earlier evidence that goes on to the new version, with its place there.
    spared: Sequence[tuple[Evidence, Span]]


async def unfinished(
    graph: ViewedGraph, entry_ids: Sequence[str] | None
) -> list[tuple[Held, Past]]:
    """The snapshots that are not yet extracted, oldest first."""
    rows = await graph.read("extraction/unfinished", entry_ids=entry_ids)
    return [(to_held(row["entry"], row["snapshot"]), _past(row)) for row in rows]


async def lease(graph: Graph, snapshot_id: str, worker: str, dead: Collection[str]) -> Lease:
    """Try to take a snapshot, and say who holds it now."""
    (row,) = await ledger.locked(
        graph,
        lambda write: write.run(
            "extraction/lease",
            snapshot_id=snapshot_id,
            worker=worker,
            dead=list(dead),
            seconds=LEASE_SECONDS,
        ),
    )
    return Lease(row["holder"], _done(row["versions"]), row["was_cited"])


async def renew(write: Write, snapshot_ids: Collection[str], worker: str) -> set[str]:
    """Extend the worker's leases, and return the snapshots that it still holds."""
    return set(
        await write.run(
            "extraction/renew",
            snapshot_ids=list(snapshot_ids),
            worker=worker,
            seconds=LEASE_SECONDS,
        )
    )


async def release(
    write: Write,
    worker: str,
    endings: Mapping[str, tuple[ExtractionStatus, str | None]],
    read_by: str | None = None,
) -> None:
    """Give up snapshots, each with its new status and any error."""
    if endings:
        rows = [{"id": id_, "status": end[0], "error": end[1]} for id_, end in endings.items()]
        await write.run("extraction/release", rows=rows, worker=worker, read_by=read_by)


async def mark_done(write: Write, chunks: Sequence[Finished]) -> None:
    """Record finished chunks, and carry the claims of unchanged ones into their new snapshot."""
    if not chunks:
        return
    rows = [(done.snapshot_id, done.key, done.chunk.start) for done in chunks]
    await write.run("extraction/mark_done", rows=rows)
    unchanged = [
        {
            "snapshot_id": done.snapshot_id,
            "start": done.chunk.start,
            "length": len(done.chunk.text),
            "chunk_hash": done.chunk.hash,
            "earlier_id": done.earlier.snapshot_id,
            "earlier_start": done.earlier.start,
        }
        for done in chunks
        if done.earlier
    ]
    if unchanged:
        write.counts["carried"] += (await write.run("extraction/carry", rows=unchanged))[0]
    misquoted = [
        {
            "snapshot_id": done.snapshot_id,
            "start": done.chunk.start,
            "text": done.chunk.text,
            "chunk_hash": done.chunk.hash,
            "content_keys": [content_key(content) for content in done.rejected],
        }
        for done in chunks
        if done.rejected
    ]
    if misquoted:
        write.counts["carried"] += (await write.run("extraction/rescue", rows=misquoted))[0]
    await _spare(write, chunks)


async def _spare(write: Write, chunks: Sequence[Finished]) -> None:
    rows = [
        {
            "snapshot_id": done.snapshot_id,
            "particle_id": was.particle_id,
            "earlier_id": was.snapshot_id,
            "earlier_start": was.start,
            "place": {
                "start": start,
                "end": end,
                "quote": was.quote and done.chunk.text[start - done.chunk.start :][: end - start],
                "chunk_hash": done.chunk.hash,
            },
        }
        for done in chunks
        for was, (start, end) in done.spared
    ]
    if rows:
        write.counts["spared"] += (await write.run("extraction/spare", rows=rows))[0]


async def earlier_evidence(graph: Graph, snapshot_id: str) -> list[Evidence]:
    (rows,) = await graph.read("extraction/earlier_evidence", snapshot_id=snapshot_id)
    return [Evidence(**row) for row in rows]


def _past(row: dict[str, Any]) -> Past:
    return Past(_done(row["versions"]), row["base"] and Base(*row["base"]), row["needs_model"])


def _done(versions: list[dict[str, Any]]) -> Done:
    """The newest snapshot to have finished a chunk is the one that counts."""
    return ChainMap(
        *(
            {
                key: DoneChunk(version["id"], start)
                for key, start in zip(version["chunks_done"], version["chunk_starts"], strict=True)
            }
            for version in reversed(versions)
        )
    )
