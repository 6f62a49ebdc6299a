"""Withdrawing a source's evidence, and letting the source back in."""

from collections.abc import Iterable, Sequence

from claimgraph.domain.base import Model
from claimgraph.domain.corpus import Entry
from claimgraph.domain.records import Kind
from claimgraph.domain.status import Status, StatusReason
from claimgraph.store.graph import ViewedGraph
from claimgraph.store.ledger import Write
from claimgraph.store.retiring import retire


class Wording(Model):
    id: str
    content: str


class Restatable(Wording):
    """A claim that lost to one that is no longer believed."""

    # The sources that have stated it, and whose text is kept.
    entry_ids: list[str]


async def retract(write: Write, entry_ids: Sequence[str]) -> list[str] | None:
    """Returns the claims that live on by another source, or None if all were retracted already."""
    ((entries, claims),) = await write.run("corpus/retract", entry_ids=entry_ids)
    if not entries:
        return None
    for entry_id, label in entries:
        write.touch(Kind.ENTRY, entry_id, label)
    surviving = {id_: label for id_, label, is_supported in claims if is_supported}
    for particle_id, label in surviving.items():
        write.touch(Kind.PARTICLE, particle_id, label)
    falling = [id_ for id_, _, is_supported in claims if not is_supported]
    await retire(write, falling, Status.RETRACTED, StatusReason.SOURCE_RETRACTED)
    write.counts.update(entries=len(entries), surviving=len(surviving))
    return list(surviving)


async def restatable(graph: ViewedGraph, fallen_ids: Iterable[str]) -> list[Restatable]:
    rows = await graph.read("corpus/restatable", ids=list(fallen_ids))
    return [Restatable(**row) for row in rows]


async def restore(write: Write, entry: Entry) -> bool:
    """Whether it had been retracted."""
    if not await write.run("corpus/restore", entry_id=entry.id):
        return False
    await requeue(write, [entry.id])
    write.touch(Kind.ENTRY, entry.id, entry.visibility)
    write.counts["entries"] += 1
    return True


async def retracted_among(write: Write, keys: Sequence[str]) -> set[str]:
    """Those of the keys whose entries stand retracted."""
    return set(await write.run("corpus/retracted_keys", keys=keys))


async def requeue(write: Write, entry_ids: Sequence[str]) -> int:
    """Have the entries extracted from the start. Returns how many of them that applies to."""
    (entries,) = await write.run("corpus/requeue", entry_ids=entry_ids)
    return int(entries)


async def wordings(graph: ViewedGraph, ids: Iterable[str]) -> list[tuple[Wording, list[Wording]]]:
    """The particles in order of content, each with its sides if it is a conflict."""
    rows = await graph.one("corpus/wordings", ids=list(ids))
    return [(Wording(**own), [Wording(**side) for side in sides]) for own, sides in rows]
