"""Reindex: extracting sources again, so that a better extractor's claims replace the old ones.

A source is given a new snapshot of the same content, which is extracted like any other. So a run
can be resumed, and the old claims stand until the whole of their source has been read.
"""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace
from uuid import uuid4

from pydantic import Field

from claimgraph.domain.base import Model
from claimgraph.domain.corpus import ExtractionStatus, Held
from claimgraph.domain.plurals import count
from claimgraph.domain.records import EventType
from claimgraph.platform.context import Context
from claimgraph.platform.estimates import Estimate, Plan, plan_extraction
from claimgraph.platform.extract import Failure, may_run, planned, run_plan
from claimgraph.platform.learning import Learning, follow_up
from claimgraph.platform.passages import Task
from claimgraph.platform.reindex_scope import Chosen, Scope, choose
from claimgraph.platform.views import open_view
from claimgraph.platform.worker import Ended
from claimgraph.store import extraction, ledger, rereading


class ReindexRequest(Scope):
    dry_run: bool = Field(False, description="Give the plan, with no call and no write.")
    verbose: bool = Field(False, description="Report each source as it ends.")
    confirmed: bool = Field(False, description="Do not ask, whatever it costs or puts at risk.")


class SnapshotPlan(Model):
    entry_id: str
    snapshot_id: str
    source: str
    why: str
    # Its active claims.
    particles: int
    passages: int
    blob_missing: bool


class ReindexPlan(Model):
    entries: int
    particles: int
    # Those that go stale if the claims that they rest on are replaced.
    inferences_at_risk: int
    estimate: Estimate
    snapshot_plans: list[SnapshotPlan]
    # Sources that were named or are in scope, and cannot be reindexed.
    skipped: list[Failure]
    disclosures: list[str]

    @property
    def blobs_missing(self) -> list[SnapshotPlan]:
        return [each for each in self.snapshot_plans if each.blob_missing]

    def __str__(self) -> str:
        risk = f" Inferences that go stale if those are reworded: {self.inferences_at_risk:,}."
        return (
            f"In scope: {count(self.entries, 'source')}, with "
            f"{count(self.particles, 'active claim')}.{risk if self.inferences_at_risk else ''}"
        )


class ReindexReport(ReindexPlan, Learning):
    dry_run: bool

    @property
    def succeeded(self) -> bool:
        return self.dry_run or (self.extraction_succeeded and not self.blobs_missing)


async def reindex(
    ctx: Context, request: ReindexRequest, show: Callable[[ReindexPlan], None] | None = None
) -> ReindexReport:
    """`show` is given the plan before anything is spent or written."""
    chosen, skipped, notes = await choose(ctx, request)
    reading = await open_view(ctx)
    unfinished = [each.held.entry.id for each in chosen if not each.is_finished]
    waiting = await extraction.unfinished(reading, unfinished)
    repeats = [_repeat(each.held) for each in chosen if each.is_finished]
    tasks = [Task(*each) for each in waiting] + [Task(held, extraction.Past()) for held in repeats]
    plan = await plan_extraction(ctx, tasks)
    readable = [task.held.entry.id for task in tasks if task.held.snapshot.id in plan.passages]
    at_risk = await rereading.inferences_at_risk(reading, readable)
    described = _describe(chosen, skipped, notes, plan, at_risk)
    if show:
        show(described)

    # One whose text is missing is bound to fail, so it is left as it is.
    plan = replace(plan, tasks=[task for task in tasks if task.held.snapshot.id in plan.passages])
    if request.dry_run or not plan.tasks:
        learned = Learning()
    elif refused := await _unconfirmed(ctx, plan, at_risk, request.confirmed):
        stopped = f"Not confirmed: {refused}. Nothing has changed; pass --yes to go ahead."
        learned = Learning(extract=planned(plan, stopped))
    else:
        learned = await _run(ctx, request, plan, repeats)
    return ReindexReport(**dict(described), **dict(learned), dry_run=request.dry_run)


async def _unconfirmed(ctx: Context, plan: Plan, at_risk: int, confirmed: bool) -> str | None:
    """The risk or the cost that was not agreed to."""
    risk = f"{count(at_risk, 'inference')} may go stale"
    if at_risk and not (confirmed or ctx.reporter.confirm(f"{risk}. Go ahead?")):
        return risk
    return None if await may_run(ctx, plan, confirmed) else str(plan.estimate)


def _repeat(held: Held) -> Held:
    fresh = {
        "id": str(uuid4()),
        "reindexes": held.snapshot.id,
        "extraction_status": ExtractionStatus.PENDING,
        "read_by": None,
    }
    return Held(held.entry, held.snapshot.model_copy(update=fresh))


def _describe(
    chosen: Sequence[Chosen], skipped: list[Failure], notes: list[str], plan: Plan, at_risk: int
) -> ReindexPlan:
    passages = {task.held.entry.id: plan.passages.get(task.held.snapshot.id) for task in plan.tasks}
    edited = sum(
        not (each.is_finished or each.held.snapshot.reindexes) and bool(each.claims)
        for each in chosen
    )
    note = (
        f"Sources whose latest edit is extracted first, and that may need another run: {edited:,}."
    )
    return ReindexPlan(
        entries=len(chosen),
        particles=sum(each.claims for each in chosen),
        inferences_at_risk=at_risk,
        estimate=plan.estimate,
        snapshot_plans=[
            SnapshotPlan(
                entry_id=each.held.entry.id,
                snapshot_id=each.held.snapshot.id,
                source=each.held.name,
                why=each.why,
                particles=each.claims,
                passages=passages.get(each.held.entry.id) or 0,
                blob_missing=passages.get(each.held.entry.id, 0) is None,
            )
            for each in chosen
        ],
        skipped=skipped,
        disclosures=[*notes, note] if edited else notes,
    )


async def _run(ctx: Context, request: ReindexRequest, plan: Plan, repeats: list[Held]) -> Learning:
    readable = [held for held in repeats if held.snapshot.id in plan.passages]
    queued = await ledger.commit(
        ctx.graph,
        EventType.SOURCES_REINDEXED,
        ctx.actor,
        lambda write: rereading.queue_reindex(write, readable),
    )
    lost = {held.snapshot.id for held in repeats} - queued
    tasks = [task for task in plan.tasks if task.held.snapshot.id not in lost]
    told = _narrator(ctx, len(tasks)) if request.verbose else None
    extracted = await run_plan(ctx, replace(plan, tasks=tasks), told)
    entry_ids = [task.held.entry.id for task in tasks]
    return await follow_up(ctx, entry_ids, extracted, request.confirmed)


def _narrator(ctx: Context, total: int) -> Ended:
    places = itertools.count(1)

    def tell(held: Held, error: str | None) -> None:
        ending = f"failed. {error}" if error else "done."
        ctx.reporter.note(f"{next(places)}/{total} {held.name} ({held.entry.id[:8]}): {ending}")

    return tell
