"""Typed relations between particles."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from claimgraph.domain.records import Kind
from claimgraph.domain.relation_rules import HOLDER_PROPERTY, Party
from claimgraph.domain.relations import Relation, RelationKind
from claimgraph.store.graph import ViewedGraph
from claimgraph.store.ledger import Write, unique
from claimgraph.store.values import present


async def open_relations(write: Write, relations: Sequence[Relation]) -> None:
    """Add those that are not there yet. The caller has checked that they are allowed."""
    await _change(write, "relations/open", relations, "relations")


async def close_relations(write: Write, relations: Sequence[Relation]) -> None:
    await _change(write, "relations/close", relations, "relations_closed")


async def _change(write: Write, name: str, relations: Sequence[Relation], counted: str) -> None:
    rows = [present(dict(relation)) for relation in unique(relations)]
    for ends in await write.run(name, rows=rows) if rows else ():
        write.counts[counted] += 1
        for particle_id, label in ends:
            write.touch(Kind.PARTICLE, particle_id, label)


async def direct(
    graph: ViewedGraph, ids: Iterable[str], kinds: Collection[RelationKind] = tuple(RelationKind)
) -> dict[str, list[Relation]]:
    """The relations at each particle, in either direction, oldest first."""
    found = defaultdict(list)
    for particle_id, row in await graph.one("relations/direct", ids=unique(ids), kinds=list(kinds)):
        found[particle_id].append(Relation(**row))
    return dict(found)


async def chain(graph: ViewedGraph, particle_id: str) -> dict[str, str]:
    """The successor of each claim in the particle's sequence."""
    return dict(await graph.one("relations/chain", id=particle_id))


async def closes_cycle(write: Write, relation: Relation) -> bool:
    (found,) = await write.run("relations/closes_cycle", **dict(relation))
    return bool(found)


async def parties(graph: ViewedGraph, ids: Iterable[str]) -> list[Party]:
    """Each as it stands by itself, with no group and no rivals."""
    found = []
    for id_, label, believed, subject_ids, holders, properties in await graph.one(
        "relations/parties", ids=unique(ids)
    ):
        stated = json.loads(properties or "{}").get(HOLDER_PROPERTY)
        held_by = holders or ([stated] if isinstance(stated, str) else [])
        found.append(Party(id_, label, believed, frozenset(subject_ids), frozenset(held_by)))
    return found
