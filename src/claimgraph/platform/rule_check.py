"""Checking claims against the store with the rule judge, inside a write."""

from collections.abc import Collection, Mapping, Sequence

from claimgraph.domain.checking import (
    MOST_COMPARED,
    Contender,
    admit,
    findings_on,
    still_clash,
)
from claimgraph.domain.conflicts import Ending
from claimgraph.domain.judging import RuleJudge
from claimgraph.platform.context import Context
from claimgraph.store import checking, conflicts, retiring
from claimgraph.store.ledger import Write

CROWDED = "crowded"


async def check_claims(
    ctx: Context,
    write: Write,
    ids: Sequence[str],
    asserted: Collection[str] = (),
    excused: Collection[str] = (),
) -> None:
    """Open the conflicts that the claims are in, and close those that they have left.

    `asserted` are those that this write has stored as direct assertions. One that contradicts a
    believed claim under its own label is quarantined, unless that claim is `excused`.
    """
    if not ids:
        return
    rules, reading = ctx.rules(), write.view()
    claims = await checking.contenders(reading, ids)
    slots = {id_: rules.slots(claims[id_].statement) if id_ in claims else {} for id_ in ids}
    # The model has read a claim already if it is here only because a pair of its own has closed.
    await checking.fill(
        write, slots, claims.keys() - write.loosened if ctx.settings.pair_judge else ()
    )
    members = await checking.slot_members(write, slots, MOST_COMPARED + len(claims))
    others = {id_ for lists in members.values() for each in lists for id_ in each}
    others.update(rival for claim in claims.values() for rival in claim.rivals)
    known = claims | await checking.contenders(reading, others - claims.keys())

    found = []
    # Each claim meets those that came before it, as if the batch had come one by one.
    waiting = set(claims)
    for claim in (claims[id_] for id_ in slots if id_ in claims):
        mates = [
            [id_ for id_ in each if id_ in known and id_ not in waiting]
            for each in members[claim.id]
        ]
        write.counts[CROWDED] += any(len(each) > MOST_COMPARED for each in mates)
        compared = {id_ for each in mates for id_ in each[:MOST_COMPARED]}
        found += findings_on(rules, claim, (known[id_] for id_ in compared))
        waiting.remove(claim.id)
    opened, held = admit(await conflicts.undismissed(write, found), asserted, excused)
    await conflicts.quarantine(write, held)
    await conflicts.record(write, opened)
    await _separate(write, rules, claims, known)


async def _separate(
    write: Write, rules: RuleJudge, claims: Mapping[str, Contender], known: Mapping[str, Contender]
) -> None:
    ended = [
        pair_id
        for claim in claims.values()
        for rival_id, (pair_id, judge) in claim.rivals.items()
        if rival_id in known and not still_clash(rules, claim, known[rival_id], judge)
    ]
    await retiring.release(write, await conflicts.close(write, ended, Ending.SEPARATED))
