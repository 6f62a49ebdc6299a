"""Retiring particles, with all that follows for inferences, conflicts and quarantined claims."""

from collections.abc import Iterable, Mapping, Sequence
from uuid import uuid4

from claimgraph.domain.conflicts import Ending
from claimgraph.domain.status import RETIRES_FROM, Status, StatusReason
from claimgraph.domain.times import END
from claimgraph.store import conflicts
from claimgraph.store.ledger import Write, unique


async def retire(write: Write, ids: Sequence[str], status: Status, reason: StatusReason) -> int:
    """Retire those that the status table lets go, and every inference that rests on them.

    Their conflicts close, and a quarantined claim that is left with no rival is believed.
    Returns how many particles were retired in all.
    """
    before = write.counts["retired"]
    quarantined = await withdraw(write, ids, status, reason)
    retired = write.counts["retired"] - before
    await release(write, quarantined)
    return retired


async def withdraw(
    write: Write, ids: Sequence[str], status: Status, reason: StatusReason
) -> list[str]:
    """The first half of `retire`. The caller owes `release` the claims that this returns."""
    pair_ids = []
    while ids:
        rows = await write.run(
            "particles/retire",
            ids=unique(ids),
            from_statuses=RETIRES_FROM[status],
            status=status,
            reason=reason,
        )
        for row in rows:
            write.set_status(row["id"], row["label"], status, reason)
            pair_ids += row["pairs"]
        write.counts["retired"] += len(rows)
        ids = [dependent for row in rows for dependent in row["dependents"]]
        status, reason = Status.PROVENANCE_STALE, StatusReason.RETRACTED_DEPENDENCY
    return await conflicts.close(write, pair_ids, Ending.SIDE_RETIRED)


async def release(write: Write, ids: Iterable[str]) -> dict[str, str]:
    """Believe those of the quarantined claims that nothing believed contradicts any more.

    Of two that contradict each other, the older is released. Returns the new id of each.
    """
    wanted = unique(ids)
    new_ids: dict[str, str] = {}
    for claim_id, rivals in await write.run("conflicts/releasable", ids=wanted) if wanted else ():
        if new_ids.keys().isdisjoint(rivals):
            new_ids[claim_id] = str(uuid4())
    if not new_ids:
        return {}
    inherited = []
    for new_id, label, pairs in await write.run(
        "conflicts/promote", pairs=list(new_ids.items()), end=END
    ):
        write.set_status(new_id, label, Status.ACTIVE)
        inherited += [{**pair, "first_id": new_id} for pair in pairs]
    await hand_over(write, list(new_ids.items()))
    await withdraw(write, list(new_ids), Status.SUPERSEDED, StatusReason.CONFLICT_RESOLVED)
    write.counts["retired"] -= len(new_ids)
    write.counts["released"] += len(new_ids)
    for pair in inherited:
        pair["second_id"] = new_ids.get(pair["second_id"], pair["second_id"])
    await conflicts.open_rows(write, inherited)
    write.loosened += [new for old, new in new_ids.items() if old in write.loosened]
    return new_ids


async def overrule(
    write: Write, pair_ids: Iterable[str], ending: Ending, winners: Mapping[str, str]
) -> dict[str, str]:
    """Close pairs by a ruling. `winners` has, for each claim that loses, the one that beats it.

    Returns the new ids of the claims that this releases.
    """
    quarantined = await conflicts.close(write, pair_ids, ending)
    stale, reason = Status.PROVENANCE_STALE, StatusReason.CONFLICT_RESOLVED
    released = await release(
        write, quarantined + await withdraw(write, list(winners), stale, reason)
    )
    await note_successors(write, [(released.get(won, won), lost) for lost, won in winners.items()])
    return released


async def note_successors(write: Write, pairs: Sequence[tuple[str, str]]) -> None:
    """Record that the first of each pair of particles takes the place of the second."""
    if pairs:
        await write.run("particles/succeed", pairs=pairs)


async def hand_over(write: Write, pairs: Sequence[tuple[str, str]]) -> None:
    """Move the stances and narrative edges of the first of each pair of particles to the second."""
    if pairs:
        await write.run("particles/hand_over", pairs=pairs)
