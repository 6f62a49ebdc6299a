"""Extract: deriving claims from the snapshots that are waiting."""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Self

from pydantic import Field

from claimgraph.domain.base import Model, ShortText
from claimgraph.domain.corpus import NOT_KEPT, Held
from claimgraph.domain.documents import Document
from claimgraph.domain.embedding import require_same_space
from claimgraph.domain.errors import ModelUnavailable
from claimgraph.domain.language_model import Usage
from claimgraph.domain.limits import MAX_LISTED_REJECTIONS
from claimgraph.platform.context import Context
from claimgraph.platform.database import load_embedder
from claimgraph.platform.estimates import Estimate, Plan, agreed, plan_extraction
from claimgraph.platform.passages import Task
from claimgraph.platform.views import open_view
from claimgraph.platform.worker import Ended, Worker
from claimgraph.store import extraction

NEEDS_MODEL = "A model made its claims, and none is set to make them anew."
_COUNTED = (
    *("complete", "failed", "stored", "folded", "carried", "retired", "stale_inferences"),
    *("spared", "held_back", "superseded", "kept", "stranded"),
)


class ExtractRequest(Model):
    entry: ShortText | None = Field(None, description="One entry; by default, all unfinished.")
    estimate_only: bool = Field(False, description="Work out the cost, and extract nothing.")
    confirmed: bool = Field(False, description="Do not ask, however many calls it takes.")


class Failure(Model):
    entry_id: str
    source: str
    message: str

    @classmethod
    def of(cls, held: Held, message: str) -> Self:
        return cls(entry_id=held.entry.id, source=held.name, message=message)


class RejectedClaim(Model):
    entry_id: str
    source: str
    content: str
    reason: str


class ExtractReport(Model):
    # Several names are joined by commas.
    extractor: str
    model: str | None
    estimate: Estimate
    # Sources.
    complete: int = 0
    failed: int = 0
    # Claims. `carried` ones come from passages that an edit left as they were.
    stored: int = 0
    folded: int = 0
    carried: int = 0
    retired: int = 0
    # Those of the retired that are inferences.
    stale_inferences: int = 0
    # A model's claims that stay, with no model set, as an edit left their sentences alone.
    spared: int = 0
    # New claims that were not stored, as they quote only what a withdrawn claim did.
    held_back: int = 0
    # By a reindex: old claims that it replaced, and those that no new one covers.
    superseded: int = 0
    kept: int = 0
    # Replaced claims with tags or relations that no one successor could take.
    stranded: int = 0
    rejected: int = 0
    new_subjects: int = 0
    usage: Usage = Usage()
    failures: tuple[Failure, ...] = ()
    # Unfinished sources that this run cannot extract.
    skipped: tuple[Failure, ...] = ()
    rejections: tuple[RejectedClaim, ...] = ()
    # Why the run ended early, leaving sources pending.
    stopped: str | None = None

    @property
    def succeeded(self) -> bool:
        return not (self.failures or self.stopped)


async def extract_entries(
    ctx: Context,
    entry_ids: Sequence[str] | None,
    request: ExtractRequest,
    unkept: Mapping[str, Document] | None = None,
) -> ExtractReport:
    """Extract what is pending, failed or abandoned. Finished passages are never done again.

    `unkept` holds, by snapshot id, the ephemeral sources that have just been deposited.
    """
    tasks, skipped = [], []
    for held, past in await extraction.unfinished(await open_view(ctx), entry_ids):
        document = (unkept or {}).get(held.snapshot.id)
        if held.entry.is_ephemeral and not document:
            skipped.append(Failure.of(held, NOT_KEPT))
        elif past.needs_model and not ctx.model:
            skipped.append(Failure.of(held, NEEDS_MODEL))
        else:
            tasks.append(Task(held, past).given(document) if document else Task(held, past))
    for each in skipped:
        ctx.reporter.note(f"Skipped: {each.source} ({each.entry_id[:8]}). {each.message}")

    plan = await plan_extraction(ctx, tasks)
    if request.estimate_only or not tasks:
        report = planned(plan)
    elif await may_run(ctx, plan, request.confirmed):
        report = await run_plan(ctx, plan)
    else:
        stay = "The sources stay pending; pass --yes to go ahead."
        report = planned(plan, stopped=f"Not confirmed: {plan.estimate}. {stay}")
    return report.model_copy(update={"skipped": tuple(skipped)})


def planned(plan: Plan, stopped: str | None = None) -> ExtractReport:
    """The report of a run that has done nothing."""
    return ExtractReport(
        extractor=", ".join(dict.fromkeys(extractor.name for extractor in plan.needed)),
        model=next((extractor.model for extractor in plan.needed if extractor.model), None),
        estimate=plan.estimate,
        stopped=stopped,
    )


async def may_run(ctx: Context, plan: Plan, confirmed: bool) -> bool:
    require_same_space((await open_view(ctx)).vantage.profile, ctx.embedder.profile)
    return agreed(ctx, plan.estimate, confirmed)


async def run_plan(ctx: Context, plan: Plan, ended: Ended | None = None) -> ExtractReport:
    await load_embedder(ctx)
    worker = Worker(ctx, plan.extractors, plan.tasks, ended)
    spent_before, stopped_by = ctx.spent, None
    try:
        with ctx.reporter.progress("Extracting", plan.estimate.passages) as advance:
            await worker.run(advance)
    except ModelUnavailable as error:
        stopped_by = f"{error} What is done is kept: run the command again to finish."
    except asyncio.CancelledError:
        used = ctx.spent - spent_before
        tokens = f", for {used.input_tokens + used.output_tokens:,} tokens" if used.calls else ""
        stored = worker.tally.counts["stored"]
        ctx.reporter.note(f"Stopped with {stored:,} stored{tokens}. Run it again to finish.")
        raise

    tally = worker.tally
    return planned(plan, stopped_by).model_copy(
        update={name: tally.counts[name] for name in _COUNTED}
        | {
            "rejected": len(tally.rejections),
            "new_subjects": tally.counts["subjects"],
            "usage": ctx.spent - spent_before,
            "failures": tuple(Failure.of(*failure) for failure in tally.failures),
            "rejections": tuple(
                RejectedClaim(
                    entry_id=held.entry.id,
                    source=held.name,
                    content=rejection.content,
                    reason=rejection.reason,
                )
                for held, rejection in tally.rejections[:MAX_LISTED_REJECTIONS]
            ),
        }
    )
