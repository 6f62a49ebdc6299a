"""The INCONSISTENCY particles that record conflicts: opening, closing and reading them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from uuid import uuid4

from claimgraph.domain.checking import MOST_PAIRS, Finding
from claimgraph.domain.conflicts import DISMISSALS, Ending, Pair
from claimgraph.domain.records import Kind
from claimgraph.domain.status import Status, StatusReason
from claimgraph.domain.times import BEGINNING, END
from claimgraph.store import checking
from claimgraph.store.graph import Reader, ViewedGraph
from claimgraph.store.ledger import Write, unique


async def open_pairs(graph: ViewedGraph) -> list[Pair]:
    """Those of which both sides are in view."""
    return [Pair(**row) for row in await graph.one("conflicts/open_pairs")]


async def ending_of(graph: ViewedGraph, prefix: str) -> tuple[Ending, str, list[str]] | None:
    """How a closed pair ended, who ended it, and its claims."""
    rows = await graph.read("conflicts/ending", prefix=prefix)
    return next(((Ending(ending), actor, sides) for ending, actor, sides in rows), None)


async def undismissed(graph: Reader, findings: Sequence[Finding]) -> list[Finding]:
    if not findings:
        return []
    wordings = unique(finding.wordings for finding in findings)
    dismissed = defaultdict(list)
    for key, subject_ids in await graph.read(
        "conflicts/dismissed", wordings=wordings, dismissals=DISMISSALS
    ):
        dismissed[key].append(subject_ids)
    return [each for each in findings if not any(map(each.is_about, dismissed[each.wordings]))]


async def record(write: Write, findings: Iterable[Finding]) -> None:
    rows = [
        {
            "first_id": finding.first.id,
            "second_id": finding.second.id,
            "wordings": finding.wordings,
            "clash": finding.clash,
            "judge": finding.judge,
        }
        for finding in findings
    ]
    await open_rows(write, rows)


async def open_rows(write: Write, rows: Iterable[Mapping[str, Any]]) -> None:
    """Open each pair that is not open already."""
    distinct = {frozenset((row["first_id"], row["second_id"])): row for row in rows}
    if not distinct:
        return
    # Pairs of one instant sort by id, so the ids are given out in the order of the rows.
    ids = sorted(str(uuid4()) for _ in distinct)
    numbered = [{**row, "id": id_} for row, id_ in zip(distinct.values(), ids, strict=True)]
    for pair_id, *labels in await write.run(
        "conflicts/open", rows=numbered, beginning=BEGINNING, end=END
    ):
        write.counts["conflicts opened"] += 1
        for label in labels:
            write.set_status(pair_id, label, Status.INCONSISTENCY)


async def close(write: Write, pair_ids: Iterable[str], ending: Ending) -> list[str]:
    """Returns the quarantined claims that were in the pairs, for `retiring.release`."""
    ids, quarantined = unique(pair_ids), []
    if not ids:
        return []
    loosened = []
    for pair_id, labels, sides, crowded in await write.run(
        "conflicts/close", ids=ids, ending=ending, most_pairs=MOST_PAIRS
    ):
        loosened += crowded
        write.counts["conflicts closed"] += 1
        quarantined += sides
        for label in labels:
            write.set_status(pair_id, label, Status.RETRACTED, StatusReason.CONFLICT_RESOLVED)
    await checking.uncheck(write, loosened)
    write.loosened += loosened
    return quarantined


async def defer(write: Write, pair_ids: Sequence[str]) -> None:
    for pair_id, labels in await write.run("conflicts/defer", ids=pair_ids):
        write.counts["conflicts deferred"] += 1
        for label in labels:
            write.touch(Kind.PARTICLE, pair_id, label)


async def quarantine(write: Write, ids: Sequence[str]) -> None:
    """Hold back claims that this write has just made."""
    for claim_id, label in await write.run("conflicts/quarantine", ids=ids) if ids else ():
        write.counts["quarantined"] += 1
        del write.statuses[claim_id]  # It is born quarantined, and was never ACTIVE.
        write.set_status(claim_id, label, Status.PROVENANCE_STALE, StatusReason.CONFLICT_PENDING)


async def make_aleatory(write: Write, ids: Sequence[str]) -> None:
    for claim_id, label in await write.run("conflicts/make_aleatory", ids=ids):
        write.touch(Kind.PARTICLE, claim_id, label)


async def superseded_claims(graph: ViewedGraph) -> tuple[dict[str, set[str]], list[str]]:
    """By entry, the entries that replace it, directly or not; and the claims of those replaced."""
    rows = await graph.read("conflicts/superseded_claims")
    newer = {entry_id: set(newer_ids) for entry_id, newer_ids, _ in rows}
    return newer, unique(claim_id for _, _, claim_ids in rows for claim_id in claim_ids)
