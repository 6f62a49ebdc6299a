"""The passes that lint makes over the store. Each serves several checks."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from claimgraph.domain import lint
from claimgraph.domain.corpus import NOT_KEPT, ExtractionStatus
from claimgraph.domain.embedding import Vector
from claimgraph.domain.filing import SCHEMA_VERSION
from claimgraph.domain.lint import Sign, Stake
from claimgraph.domain.lint_checks import Problem
from claimgraph.domain.records import EventType
from claimgraph.store.graph import ViewedGraph
from claimgraph.store.values import to_vector


@dataclass(frozen=True)
class Scope:
    """The records to look at. None stands for all of a kind."""

    particle_ids: Sequence[str] | None = None
    subject_ids: Sequence[str] | None = None
    entry_ids: Sequence[str] | None = None

    def meets(self, particle_ids: Iterable[str]) -> bool:
        """Whether any of these is in scope."""
        return self.particle_ids is None or not self._particles.isdisjoint(particle_ids)

    @cached_property
    def _particles(self) -> frozenset[str]:
        return frozenset(self.particle_ids or ())


WHOLE_STORE = Scope()


@dataclass(slots=True)
class Census:
    """The believed claims, and what is wrong with their own fields and subjects."""

    signs: list[Sign] = field(default_factory=list)
    by_calibration: Counter[str] = field(default_factory=Counter)
    by_version: Counter[str] = field(default_factory=Counter)
    # Not yet compared with other claims.
    unchecked: int = 0

    @property
    def claims(self) -> int:
        return self.by_version.total()


class Kept(NamedTuple):
    """A snapshot whose content should be in the blob store."""

    entry_id: str
    snapshot_id: str
    name: str
    hashes: list[str]


async def scope_of(graph: ViewedGraph, entry_ids: list[str], subject_ids: list[str]) -> Scope:
    claims, subjects, entries = await graph.one(
        "lint/scope", entry_ids=entry_ids, subject_ids=subject_ids
    )
    return Scope(claims, subject_ids or subjects, entry_ids or entries)


async def census(graph: ViewedGraph, scope: Scope) -> Census:
    found = Census()
    for calibration, version, unchecked, total, rows in await graph.read(
        "lint/claims",
        particle_ids=scope.particle_ids,
        major=SCHEMA_VERSION.partition(".")[0] + ".",
        max_chars=lint.MAX_ASSERTION_CHARS,
        max_sentences=lint.MAX_ASSERTION_SENTENCES,
        stops=lint.STOPS,
    ):
        found.signs += _signs(rows)
        found.by_calibration[calibration or "none"] += total
        found.by_version[version or "none"] += total
        found.unchecked += total if unchecked else 0
    return found


async def support(graph: ViewedGraph, scope: Scope) -> list[Sign]:
    """What is wrong with the claims' evidence and premises."""
    rows = await graph.one(
        "lint/support",
        particle_ids=scope.particle_ids,
        decayed_below=lint.RECENCY_DECAY_THRESHOLD,
        sourced_events=[EventType.PARTICLES_EXTRACTED, EventType.PARTICLES_ASSERTED],
    )
    return list(_signs(rows))


async def coverage(graph: ViewedGraph, scope: Scope) -> list[Sign]:
    wanted = lint.ENOUGH_CLAIMS
    return [
        Sign(
            Problem.LOW_COVERAGE_SUBJECT if claims else Problem.PHANTOM_SUBJECT,
            {"claims": claims, "wanted": wanted},
            subject_ids=(subject_id,),
        )
        for claims, subject_id in await graph.one(
            "lint/coverage", subject_ids=scope.subject_ids, enough=wanted
        )
    ]


async def unfinished(graph: ViewedGraph, scope: Scope) -> list[Sign]:
    rows = await graph.one("lint/unfinished", entry_ids=scope.entry_ids)
    return [
        Sign(
            Problem.FAILED_EXTRACTION
            if status == ExtractionStatus.FAILED
            else Problem.PENDING_EXTRACTION,
            {"snapshot_id": snapshot_id, "source": name, "status": status, "error": error},
            entry_ids=(entry_id,),
            advice=NOT_KEPT if is_ephemeral else None,
        )
        for entry_id, snapshot_id, name, status, error, is_ephemeral in rows
    ]


async def kept(graph: ViewedGraph, scope: Scope) -> list[Kept]:
    return [Kept(*row) for row in await graph.one("lint/blobs", entry_ids=scope.entry_ids)]


async def supported_by(graph: ViewedGraph, snapshot_ids: list[str]) -> dict[str, list[str]]:
    """The believed claims of each snapshot."""
    rows = await graph.read("lint/supported", snapshot_ids=snapshot_ids) if snapshot_ids else ()
    return dict(rows)


async def lengthy(graph: ViewedGraph, scope: Scope) -> list[tuple[str, str, int]]:
    """Each claim that may be several, with its text and its extractor's median length."""
    rows = await graph.one(
        "lint/lengthy",
        particle_ids=scope.particle_ids,
        times=lint.LONG_CLAIM_RATIO,
        stops=lint.STOPS,
    )
    return list(map(tuple, rows))


async def wikidata_links(graph: ViewedGraph, scope: Scope) -> list[tuple[str, str, str | None]]:
    """Each subject, its id and Wikidata's description of that, the least sure first."""
    return list(map(tuple, await graph.one("lint/described", subject_ids=scope.subject_ids)))


async def nearest_claims(
    graph: ViewedGraph, vectors: Iterable[tuple[str, Vector]]
) -> list[tuple[str, float]]:
    """For each subject in turn, which must have claims, the nearest to a vector and its cosine."""
    rows = [{"subject_id": id_, "vector": to_vector(vector)} for id_, vector in vectors]
    return list(map(tuple, await graph.one("lint/likeness", rows=rows)))


def _signs(rows: Iterable[Any]) -> Iterator[Sign]:
    for particle_id, problems, stake in rows:
        for name, shown in problems:
            if (details := lint.details_of(Problem(name), shown)) is not None:
                yield Sign(Problem(name), details, (particle_id,), stake=Stake(*stake))
