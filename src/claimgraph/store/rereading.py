"""What is known of the sources that may be fetched or extracted again."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from claimgraph.domain.corpus import Held, Signal
from claimgraph.domain.records import Kind
from claimgraph.domain.reindexing import Telling
from claimgraph.store import corpus
from claimgraph.store.graph import ViewedGraph
from claimgraph.store.ledger import Write
from claimgraph.store.values import from_neo4j


@dataclass(frozen=True, slots=True)
class Checked:
    """A source as it was last seen."""

    held: Held
    at: datetime
    signal: Signal
    # Whether it has had more than one version.
    is_revision: bool


@dataclass(frozen=True, slots=True)
class Extracted:
    """A source with what has been made of it."""

    held: Held
    tellings: list[Telling]
    claims: int
    # Whether it gave no claim at all, not even one that has been retired since.
    is_barren: bool


async def last_checks(graph: ViewedGraph, entry_ids: Sequence[str] | None) -> list[Checked]:
    return [
        Checked(
            corpus.to_held(row["entry"], row["snapshot"]),
            from_neo4j(row["look"]["captured_at"]),
            Signal(row["look"]["etag"], from_neo4j(row["look"]["last_modified"])),
            row["is_revision"],
        )
        for row in await graph.read("corpus/checks", entry_ids=entry_ids)
    ]


async def revisit(write: Write, unchanged: Sequence[tuple[Held, Signal]]) -> None:
    """Record that the sources are as they were, with the signals that they now give."""
    rows = [
        {"snapshot_id": held.snapshot.id, "etag": seen.etag, "last_modified": seen.last_modified}
        for held, seen in unchanged
    ]
    await write.run("corpus/revisit", rows=rows)
    write.counts["revisits"] += len(rows)
    for held, _ in unchanged:
        write.touch(Kind.ENTRY, held.entry.id, held.entry.visibility)


async def extracted(graph: ViewedGraph, entry_ids: Sequence[str] | None) -> list[Extracted]:
    return [
        Extracted(
            corpus.to_held(row["entry"], row["snapshot"]),
            [Telling(*telling) for telling in row["tellings"]],
            row["claims"],
            row["is_barren"],
        )
        for row in await graph.read("corpus/tellings", entry_ids=entry_ids)
    ]


async def inferences_at_risk(graph: ViewedGraph, entry_ids: Sequence[str]) -> int:
    return int(await graph.one("corpus/inferences_at_risk", entry_ids=entry_ids))


async def queue_reindex(write: Write, repeats: Sequence[Held]) -> set[str]:
    """Add the snapshots, unless their source has moved on meanwhile. Returns the ids added."""
    originals = [held.snapshot.reindexes for held in repeats]
    current = set(await write.run("corpus/still_latest", snapshot_ids=originals))
    added = [held for held in repeats if held.snapshot.reindexes in current]
    await corpus.add(write, [], [held.snapshot for held in added])
    for held in added:
        write.touch(Kind.ENTRY, held.entry.id, held.entry.visibility)
    return {held.snapshot.id for held in added}
