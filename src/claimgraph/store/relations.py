"""Typed relations between particles."""

from collections.abc import Sequence

from claimgraph.domain.records import Kind
from claimgraph.domain.relations import Relation
from claimgraph.store.ledger import Write, unique
from claimgraph.store.values import present


async def open_relations(write: Write, relations: Sequence[Relation]) -> None:
    """Add those that are not there yet. The caller has checked that they are allowed."""
    rows = [present(dict(relation)) for relation in unique(relations)]
    for ends in await write.run("relations/open", rows=rows) if rows else ():
        write.counts["relations"] += 1
        for particle_id, label in ends:
            write.touch(Kind.PARTICLE, particle_id, label)
