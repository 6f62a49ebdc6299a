"""Letting a new version of a source, or a new reading of it, replace the old one's claims."""

from collections.abc import Mapping, Sequence

from claimgraph.domain.records import Kind
from claimgraph.domain.reindexing import Quotation, heirs_of, succession
from claimgraph.domain.relations import Relation, RelationKind, RelationOrigin
from claimgraph.domain.status import Status, StatusReason
from claimgraph.store import relations
from claimgraph.store.extraction import Base
from claimgraph.store.ledger import Write, unique
from claimgraph.store.retiring import hand_over, note_successors, retire


async def replace_earlier(write: Write, bases: Mapping[str, Base | None]) -> None:
    """Let new versions, by snapshot id, replace the earlier ones, or those since their base."""
    unsupported = await _close_earlier(write, bases)
    await _retire(write, unsupported, Status.PROVENANCE_STALE, StatusReason.DOCUMENT_SUPERSEDED)


async def replace_reindexed(write: Write, snapshot_id: str) -> None:
    """Let a new reading of the same text take the place of the old one."""
    (rows,) = await write.run("extraction/quotations", snapshot_id=snapshot_id)
    old, new = ([Quotation(*row) for is_new, row in rows if is_new == side] for side in (0, 1))
    found = succession(old, new)
    if found.kept:
        kept = [quotation.id for quotation in found.kept]
        await write.run("extraction/keep", snapshot_id=snapshot_id, element_ids=kept)
        write.counts["kept"] += len({quotation.particle_id for quotation in found.kept})
    if not (replaced := await _close_earlier(write, {snapshot_id: None})):
        return
    gone = set(replaced)
    pairs = sorted(pair for pair in found.pairs if pair[1] in gone)
    await note_successors(write, pairs)
    await _bequeath(write, replaced, heirs_of(pairs))
    await _retire(write, replaced, Status.SUPERSEDED, StatusReason.SUPERSEDED_BY_REINDEX)
    write.counts["superseded"] += len(replaced)


async def _close_earlier(write: Write, bases: Mapping[str, Base | None]) -> list[str]:
    rows = [{"id": id_, "base_id": base and base.snapshot_id} for id_, base in bases.items()]
    return await write.run("extraction/replace_earlier", rows=rows) if rows else []


async def _retire(write: Write, ids: Sequence[str], status: Status, reason: StatusReason) -> None:
    write.counts["stale_inferences"] += await retire(write, ids, status, reason) - len(ids)


async def _bequeath(write: Write, replaced: Sequence[str], heirs: Mapping[str, str]) -> None:
    """Pass tags and relations to each claim's heir, and count the claims that have to keep any."""
    stranded = set()
    rows = [(id_, heirs.get(id_)) for id_ in replaced]
    for old_id, label, has_gained in await write.run("extraction/pass_tags", rows=rows):
        if old_id not in heirs:
            stranded.add(old_id)
        elif has_gained:
            write.touch(Kind.PARTICLE, heirs[old_id], label)

    related = await relations.direct(write.view(), [*replaced, *heirs.values()])
    # Two claims' places in narratives and stances cannot be joined: a sequence might branch.
    placed = {id_ for id_, found in related.items() if not all(map(_is_equivalence, found))}
    moves = []
    for old_id in sorted(placed.intersection(replaced)):
        if old_id in heirs and heirs[old_id] not in placed:
            moves.append((old_id, heirs[old_id]))
            placed.add(heirs[old_id])
        else:
            stranded.add(old_id)
    await hand_over(write, moves)

    links = unique(
        link
        for id_ in replaced
        for link in related.get(id_, ())
        if _is_equivalence(link) and link.created_by is not RelationOrigin.EXACT_DUPLICATE
    )
    ends = {end for link in links for end in (link.from_id, link.to_id)}
    stranded |= ends.intersection(replaced) - heirs.keys()
    await _move_equivalences(write, links, heirs)
    write.counts["stranded"] += len(stranded)


async def _move_equivalences(
    write: Write, links: Sequence[Relation], heirs: Mapping[str, str]
) -> None:
    closed, opened = [], {}
    for link in links:
        first, second = sorted(heirs.get(end, end) for end in (link.from_id, link.to_id))
        if not link.runs(first, second):
            closed.append(link)
            if first != second:
                opened[first, second] = link.model_copy(update={"from_id": first, "to_id": second})
    await relations.close_relations(write, closed)
    await relations.open_relations(write, list(opened.values()))


def _is_equivalence(relation: Relation) -> bool:
    return relation.kind is RelationKind.CO_EVIDENTIAL
