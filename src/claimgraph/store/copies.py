"""Merging exact duplicates into a survivor, and bringing them back."""

from collections.abc import Sequence
from datetime import datetime

from claimgraph.domain.copies import CopyGroup, Merge
from claimgraph.domain.links import LinkKind
from claimgraph.domain.records import Kind
from claimgraph.domain.relations import Relation, RelationKind, RelationOrigin
from claimgraph.domain.status import Status, StatusReason
from claimgraph.domain.times import END
from claimgraph.store import links, relations
from claimgraph.store.graph import ViewedGraph
from claimgraph.store.ledger import Write
from claimgraph.store.retiring import retire


async def repeated_keys(graph: ViewedGraph, subject_id: str | None) -> list[str]:
    """The content keys that may stand for several claims, one of them about the subject."""
    name = "relations/subject_keys" if subject_id else "relations/repeated_keys"
    return list(await graph.one(name, subject_id=subject_id))


async def worded(graph: ViewedGraph, keys: Sequence[str]) -> dict[str, bool]:
    """The believed claims that share one of these keys, each with whether it is a premise."""
    return dict(await graph.one("relations/worded", keys=keys))


async def merge(write: Write, group: CopyGroup, run_id: str) -> None:
    """Lend the copies' evidence and subjects to the survivor, and retire the copies.

    A copy keeps its own edges, so there is nothing to rebuild when it comes back.
    """
    survivor_id, copy_ids = group.survivor_id, group.copy_ids
    (label,) = await write.run(
        "relations/merge", survivor_id=survivor_id, copy_ids=copy_ids, run_id=run_id
    )
    write.touch(Kind.PARTICLE, survivor_id, label)
    origin = RelationOrigin.EXACT_DUPLICATE
    await relations.open_relations(
        write, [Relation.equivalence(survivor_id, copy_id, origin) for copy_id in copy_ids]
    )
    await retire(write, copy_ids, Status.SUPERSEDED, StatusReason.DUPLICATE_MERGED)


async def merges(
    graph: ViewedGraph, since: datetime, until: datetime, run_prefix: str = ""
) -> list[Merge]:
    """Those made from `since` up to `until`, both included, newest first."""
    rows = await graph.read("relations/merges", since=since, until=until, run_prefix=run_prefix)
    return [Merge(**row) for row in rows]


async def restore(write: Write, undone: Sequence[Merge]) -> None:
    """Bring the copies back, and take from each survivor what its copy lent."""
    pairs = {(each.survivor_id, each.copy_id) for each in undone}
    lent_subjects = []
    for survivor_id, copy_id, label, subject_ids in await write.run(
        "relations/restore", pairs=list(pairs), end=END
    ):
        write.set_status(copy_id, label, Status.ACTIVE)
        write.touch(Kind.PARTICLE, survivor_id, label)
        write.counts["restored"] += 1
        lent_subjects += subject_ids

    copy_ids = [copy_id for _, copy_id in pairs]
    linked = await relations.direct(write.view(), copy_ids, [RelationKind.CO_EVIDENTIAL])
    made = [
        relation
        for copy_id, found in linked.items()
        for relation in found
        if relation.created_by is RelationOrigin.EXACT_DUPLICATE
        and (relation.other_end(copy_id), copy_id) in pairs
    ]
    await relations.close_relations(write, made)
    if lent_subjects:
        await _take_back_subjects(write, lent_subjects, pairs)


async def _take_back_subjects(
    write: Write, subject_ids: Sequence[str], pairs: set[tuple[str, str]]
) -> None:
    # Through a draft, because subjects may have been merged since, and a lent link may now be
    # the one that shows the survivor under its own subject.
    loaded = await links.load(write, subject_ids, (), with_claims=True)
    for survivor_id, copy_id in pairs:
        own = loaded.draft.to(LinkKind.ABOUT, survivor_id)
        loaded.draft.remove(*(link for link in own if (link["lent_by"] or ())[-1:] == (copy_id,)))
    await links.save(write, loaded)
