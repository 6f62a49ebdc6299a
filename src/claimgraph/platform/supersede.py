"""Putting a new claim in the place of an old one."""

import asyncio

from claimgraph.domain.assertions import AssertionInput
from claimgraph.domain.claims import content_key
from claimgraph.domain.errors import ClaimgraphError, NotAllowed
from claimgraph.domain.records import EventType, Particle
from claimgraph.domain.status import RETIRES_FROM, Status, StatusReason
from claimgraph.platform.assertions import Predecessor, Ready, file_ready, grounds_of, unsound
from claimgraph.platform.checking import check_by_rules, check_conflicts
from claimgraph.platform.context import Context
from claimgraph.platform.fingerprints import baseline
from claimgraph.platform.particles import find_claim
from claimgraph.platform.settling import commit_settled
from claimgraph.platform.views import Reading, open_view
from claimgraph.store import history, ledger, particles, retiring


async def supersede(
    ctx: Context, reference: str, given: AssertionInput, reason: str | None = None
) -> str:
    """Returns the successor's id. It keeps the label, the tags and by default the subjects."""
    reading = await open_view(ctx)
    old = await find_claim(reading, reference)
    if given.visibility not in (None, old.visibility):
        raise NotAllowed(f"A successor keeps its claim's label, `{old.visibility}`.")
    tags = tuple(ledger.unique([*old.tags, *given.tags]))
    given = given.model_copy(update={"visibility": old.visibility, "tags": tags})
    grounds = await grounds_of(ctx, given)
    if isinstance(grounds, ClaimgraphError):
        raise grounds
    if grounds[0] != old.visibility:
        raise NotAllowed(f"The premises would put the successor under `{grounds[0]}`.")
    (vector,) = await asyncio.to_thread(ctx.embedder.embed, [given.content])
    ready = Ready(0, given, vector, *grounds, await baseline(ctx))
    await check_by_rules(ctx)

    async def work(write: ledger.Write) -> str:
        seen = write.view(reading.vantage)
        now = await find_claim(seen, old.id)
        if now.status not in RETIRES_FROM[Status.SUPERSEDED]:
            return await _repeat_or_refuse(ctx, seen, now, given)
        tied = (await particles.ties(seen, [old.id])).get(old.id)
        rivals = tied.rivals if tied and now.status is Status.ACTIVE else ()
        # Quarantined rivals wait until the successor is in, so that it takes the old claim's side.
        waiting = await retiring.withdraw(
            write, [old.id], Status.SUPERSEDED, StatusReason.EXPLICIT_SUPERSESSION
        )
        filed = await file_ready(ctx, write, [ready], Predecessor(old.id, rivals))
        if not filed:
            if not ready.premise_ids:
                raise unsound(ready)
            raise NotAllowed("A premise would be retired along with the claim that is superseded.")
        new_id = filed[0].particle_id
        new_id = (await retiring.release(write, waiting)).get(new_id, new_id)
        await retiring.note_successors(write, [(new_id, old.id)])
        return new_id

    new_id = await commit_settled(ctx, EventType.PARTICLE_SUPERSEDED, work, reason)
    await check_conflicts(ctx)
    return new_id


async def _repeat_or_refuse(
    ctx: Context, reading: Reading, old: Particle, given: AssertionInput
) -> str:
    """The successor, if this same request has been carried out already."""
    fate = (await history.fates(reading, [old.id]))[old.id]
    for successor in fate.replaced_by:
        if fate.actor == ctx.actor and content_key(successor.content) == content_key(given.content):
            return successor.id
    ids = "".join(f" Its successor is {successor.id}." for successor in fate.replaced_by)
    raise NotAllowed(f"Particle {old.id} is {old.status} already: it was {fate}.{ids}")
