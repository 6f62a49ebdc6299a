"""Finding exact duplicates, merging them, and undoing that."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import Self
from uuid import uuid4

from pydantic import Field, model_validator

from claimgraph.domain.base import Model, ShortText
from claimgraph.domain.claims import Text, content_key
from claimgraph.domain.copies import Copy, CopyGroup, Merge, group_copies
from claimgraph.domain.errors import NotAllowed
from claimgraph.domain.records import EventType
from claimgraph.domain.relations import RelationKind
from claimgraph.domain.times import BEGINNING, END, Instant
from claimgraph.platform.context import Context
from claimgraph.platform.events import show_event
from claimgraph.platform.references import id_prefix, the_one
from claimgraph.platform.relations import parties_of
from claimgraph.platform.rule_check import check_claims
from claimgraph.platform.subjects import find_subject
from claimgraph.platform.views import Reading, open_view
from claimgraph.store import copies, ledger, particles, relations, statements


class DedupRequest(Model):
    subject: ShortText | None = Field(None, description="Only claims about this subject.")
    reason: Text | None = Field(None, description="Why, for the event log.")


class DedupReport(Model):
    groups: list[CopyGroup]
    # How many copies merge, or would.
    copies: int
    # None unless something was merged.
    run_id: str | None


class UnmergeRequest(Model):
    event: ShortText | None = Field(None, description="The event of one group's merge.")
    run: ShortText | None = Field(None, description="Every merge of this run.")
    since: Instant | None = Field(None, description="Every merge from this instant on.")
    until: Instant | None = Field(None, description="With `since`, only merges before this.")
    dry_run: bool = Field(False, description="Show the effect, and change nothing.")
    reason: Text | None = Field(None, description="Why, for the event log.")

    @model_validator(mode="after")
    def _check_choice(self) -> Self:
        if sum(map(bool, (self.event, self.run, self.since))) != 1:
            raise ValueError("give exactly one of an event, a run and a time to go on from")
        if self.until and not (self.since and self.since < self.until):
            raise ValueError("`until` needs an earlier `since`")
        return self


class UnmergedCopy(Model):
    id: str
    content: str
    survivor_id: str
    merge_event_id: str
    # Why it stays merged. None if it comes back.
    why: str | None


class UnmergeReport(Model):
    restored: list[UnmergedCopy]
    skipped: list[UnmergedCopy]
    dry_run: bool
    # None if nothing changed.
    event_id: str | None


async def find_copies(reading: Reading, request: DedupRequest) -> DedupReport:
    """The groups of believed claims that are worded alike and agree in all else."""
    subject_id = request.subject and (await find_subject(reading, request.subject)).id
    groups = await _groups(reading, await copies.repeated_keys(reading, subject_id))
    return _report([g for g in groups if not subject_id or subject_id in g.subject_ids], None)


async def merge_copies(ctx: Context, request: DedupRequest, confirmed: bool) -> DedupReport:
    """Merge each group in an event of its own, so that each can be undone by itself."""
    plan = await find_copies(await open_view(ctx), request)
    if not plan.copies:
        return plan
    question = f"Merge away {plan.copies:,} duplicate claim(s)?"
    if not (confirmed or ctx.reporter.confirm(question)):
        raise NotAllowed("The merge was not confirmed.", "Pass --yes to go ahead.")
    ctx.rules()  # Loaded now, and not under the lock.
    run_id, done = str(uuid4()), []
    with ctx.reporter.progress("Merging", len(plan.groups)) as advance:
        for group in plan.groups:
            work = partial(_merge, ctx, group, run_id)
            event_type = EventType.DUPLICATES_MERGED
            done += await ledger.commit(ctx.graph, event_type, ctx.actor, work, request.reason)
            advance(1)
    return _report(done, run_id if any(group.event_id for group in done) else None)


async def unmerge_copies(ctx: Context, request: UnmergeRequest) -> UnmergeReport:
    """Bring copies back under their own ids. One that cannot come back holds up no other."""
    reading = await open_view(ctx)
    scope = await _scope(reading, request)
    ctx.rules()

    async def work(write: ledger.Write) -> UnmergeReport:
        view = write.view(reading.vantage)
        restored: list[Merge] = []
        # A survivor that was merged away in its turn comes back first, and its copies next.
        while ready := [m for m in await copies.merges(view, *scope) if not m.obstacle]:
            await copies.restore(write, ready)
            restored += ready
        ends = (id_ for merge in restored for id_ in (merge.survivor_id, merge.copy_id))
        await check_claims(ctx, write, ledger.unique(ends))
        done = {(merge.event_id, merge.copy_id) for merge in restored}
        left = [m for m in await copies.merges(view, *scope) if (m.event_id, m.copy_id) not in done]
        return UnmergeReport(
            restored=list(map(_unmerged, restored)),
            skipped=list(map(_unmerged, left)),
            dry_run=request.dry_run,
            event_id=write.event_id if restored and not request.dry_run else None,
        )

    return await ledger.commit(
        ctx.graph, EventType.DUPLICATES_UNMERGED, ctx.actor, work, request.reason, request.dry_run
    )


async def _groups(reading: Reading, keys: Sequence[str]) -> list[CopyGroup]:
    premises = await copies.worded(reading, keys)
    if not premises:
        return []
    found = await particles.by_id(reading, premises)
    parties = await parties_of(reading, found)
    told = await statements.by_id(reading, found)
    kinds = set(RelationKind) - {RelationKind.CO_EVIDENTIAL}
    related = await relations.direct(reading, found, kinds)
    return group_copies(
        Copy(
            particle,
            parties[id_],
            {referent.subject_id: referent.mention for referent in told[id_].referents},
            is_premise=premises[id_],
            is_related=id_ in related,
        )
        for id_, particle in found.items()
    )


async def _merge(
    ctx: Context, planned: CopyGroup, run_id: str, write: ledger.Write
) -> list[CopyGroup]:
    """The group as it stands under the lock, if it still does, with its copies merged."""
    for group in await _groups(write.view(), [content_key(planned.content)]):
        if group.survivor_id != planned.survivor_id:
            continue
        if not group.copy_ids:
            return [group]
        await copies.merge(write, group, run_id)
        await check_claims(ctx, write, [group.survivor_id])
        return [group.model_copy(update={"event_id": write.event_id})]
    return []


def _report(groups: list[CopyGroup], run_id: str | None) -> DedupReport:
    return DedupReport(groups=groups, copies=sum(len(g.copy_ids) for g in groups), run_id=run_id)


async def _scope(reading: Reading, request: UnmergeRequest) -> tuple[datetime, datetime, str]:
    """The first and last instant of the merges that are meant, and their run if one is named."""
    if request.event:
        event = await show_event(reading, request.event)
        if event.type != EventType.DUPLICATES_MERGED:
            raise NotAllowed(
                f"Event {event.id[:8]} is {event.type}, and no merge of duplicate claims.",
                "`claimgraph events list --type DUPLICATES_MERGED` lists those.",
            )
        return event.at, event.at, ""
    if request.run:
        prefix = id_prefix(request.run)
        found = await copies.merges(reading, BEGINNING, END, prefix) if prefix else []
        runs = ledger.unique(merge.run_id for merge in found)
        return BEGINNING, END, the_one(runs, "run", request.run, str)
    return request.since or BEGINNING, (request.until or END) - timedelta(microseconds=1), ""


def _unmerged(merge: Merge) -> UnmergedCopy:
    return UnmergedCopy(
        id=merge.copy_id,
        content=merge.content,
        survivor_id=merge.survivor_id,
        merge_event_id=merge.event_id,
        why=merge.obstacle,
    )
