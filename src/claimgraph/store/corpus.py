"""Corpus entries and their snapshots."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from claimgraph.domain.corpus import Entry, Held, Snapshot, entry_key, supersessions
from claimgraph.domain.paging import Cursor, Row
from claimgraph.domain.records import CorpusEntry, Kind
from claimgraph.domain.times import END
from claimgraph.store.graph import Reader, ViewedGraph
from claimgraph.store.ledger import Write, unique
from claimgraph.store.values import from_neo4j, newest_first, present


async def held(graph: Reader, identities: Iterable[str], hashes: Iterable[str]) -> list[Held]:
    """The entries, under any label, that a source with one of these URIs or hashes could be."""
    prefixes = unique(map(entry_key, identities))
    rows = await graph.read("corpus/held", key_prefixes=prefixes, hashes=unique(hashes), at=END)
    return [to_held(*row) for row in rows]


async def held_under(graph: Reader, folder_uris: Sequence[str]) -> list[Held]:
    rows = await graph.read("corpus/held_under", folders=folder_uris, at=END)
    return [to_held(*row) for row in rows]


async def folder_labels(graph: Reader) -> dict[str, str]:
    return dict(await graph.read("corpus/folder_labels"))


async def add(write: Write, entries: Sequence[Entry], snapshots: Sequence[Snapshot]) -> None:
    """Create the entries, and then the snapshots, which may belong to older entries."""
    if snapshots:
        await write.run(
            "corpus/add",
            entries=[present(vars(entry)) for entry in entries],
            snapshots=[_snapshot_row(snapshot) for snapshot in snapshots],
        )
    write.counts.update(entries=len(entries), snapshots=len(snapshots))
    for entry in entries:
        write.touch(Kind.ENTRY, entry.id, entry.visibility)


async def save(
    write: Write, new: Sequence[Entry], amended: Sequence[Entry], snapshots: Sequence[Snapshot]
) -> None:
    """Write a deposit. A new snapshot overtakes any of its entry's that are still unfinished."""
    if not (new or amended):
        return
    await write.run("corpus/overtake", entry_ids=[snapshot.entry_id for snapshot in snapshots])
    await add(write, new, snapshots)
    rows = [{name: value or None for name, value in entry} for entry in amended]
    await write.run("corpus/amend", entries=rows)
    for entry in amended:
        write.touch(Kind.ENTRY, entry.id, entry.visibility)
    await _link_supersessions(write, [entry.id for entry in amended])


async def _link_supersessions(write: Write, amended_ids: Sequence[str]) -> None:
    """Bring SUPERSEDES edges into line with the front matter, whichever document came first."""
    entries = [_entry(fields) for fields in await write.run("corpus/superseding")]
    if entry_ids := unique([*amended_ids, *(entry.id for entry in entries)]):
        pairs = unique(supersessions(entries))
        await write.run("corpus/link_supersessions", entry_ids=entry_ids, pairs=pairs)


async def find(graph: ViewedGraph, prefix: str, limit: int) -> list[Held]:
    """The snapshots whose id, or whose entry's id, begins with `prefix`."""
    return [to_held(*row) for row in await graph.read("corpus/find", prefix=prefix, limit=limit)]


async def at_address(graph: ViewedGraph, uri: str) -> list[Held]:
    return [to_held(*row) for row in await graph.read("corpus/at_address", uri=uri)]


async def page(
    graph: ViewedGraph, source_type: str | None, after: Cursor | None, limit: int
) -> list[Row[CorpusEntry]]:
    rows = await graph.one(
        "corpus/page", source_type=source_type, limit=limit, **newest_first(after, graph.vantage.at)
    )
    return [Row(CorpusEntry(**row), row["created_at"], row["entry_id"]) for row in rows]


async def count(graph: ViewedGraph, source_type: str | None) -> int:
    return int(await graph.one("corpus/count", source_type=source_type))


def to_held(entry: dict[str, Any], snapshot: dict[str, Any]) -> Held:
    fields = {name: from_neo4j(snapshot[name]) for name in snapshot.keys() & Snapshot.model_fields}
    fields["topic"] = {
        name.removeprefix("topic_"): value
        for name, value in snapshot.items()
        if name.startswith("topic_")
    } or None
    return Held(_entry(entry), Snapshot(**fields, entry_id=entry["id"]))


def _entry(fields: dict[str, Any]) -> Entry:
    return Entry(**{name: from_neo4j(fields[name]) for name in fields.keys() & Entry.model_fields})


def _snapshot_row(snapshot: Snapshot) -> dict[str, Any]:
    fields = dict(vars(snapshot))
    entry_id, topic = fields.pop("entry_id"), fields.pop("topic")
    fields |= {f"topic_{name}": value for name, value in topic or ()}
    return {"entry_id": entry_id, "fields": present(fields)}


@dataclass(frozen=True, slots=True)
class Summary:
    claims: int
    subjects: int
    top_claims: list[str]
    # Subject ids, each with its number of claims.
    top_subjects: list[tuple[str, int]]


async def summary(graph: ViewedGraph, entry_ids: Iterable[str], limit: int) -> Summary:
    return Summary(**await graph.one("corpus/summary", entry_ids=unique(entry_ids), limit=limit))
