"""Giving stored claims their triples."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from claimgraph.domain.claims import Triple
from claimgraph.domain.records import Kind
from claimgraph.domain.structuring import Coverage, Unstructured
from claimgraph.store.graph import ViewedGraph
from claimgraph.store.ledger import Write


@dataclass(frozen=True, slots=True)
class Pass:
    """Who looks for triples, and the version whose annotations it makes anew, if any."""

    structurizer: str
    version: str
    replacing: str | None

    @property
    def parameters(self) -> dict[str, Any]:
        return {"present": [self.structurizer, self.version], "version": self.replacing}


async def backlog(graph: ViewedGraph, run: Pass) -> list[Unstructured]:
    rows = await graph.one("extraction/unstructured", **run.parameters)
    return [Unstructured(*row) for row in rows]


async def coverage(graph: ViewedGraph) -> Coverage:
    return Coverage(**await graph.one("extraction/coverage"))


async def annotate(write: Write, run: Pass, triples: Mapping[str, Triple | None]) -> int:
    """Stamp each claim, so that it is not asked about again. Returns how many gained a triple."""
    rows = [{"id": id_, "triple": triple and dict(triple)} for id_, triple in triples.items()]
    for claim_id, label, is_new in await write.run(
        "extraction/structure", rows=rows, **run.parameters
    ):
        write.touch(Kind.PARTICLE, claim_id, label)
        write.counts["structured" if is_new else "unchanged"] += 1
    return write.counts["structured"]
