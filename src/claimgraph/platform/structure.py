"""Structure: finding the triples of claims that were stored without one."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from math import ceil

from pydantic import Field

from claimgraph.domain.base import Model, ShortText
from claimgraph.domain.errors import ModelUnavailable
from claimgraph.domain.language_model import LanguageModel, Usage
from claimgraph.domain.records import EventType
from claimgraph.domain.structuring import Coverage, Unstructured
from claimgraph.extractors.general.structuring import (
    CLAIMS_PER_CALL,
    VERSION,
    estimate,
    find_triples,
)
from claimgraph.platform.checking import CheckReport, check_conflicts
from claimgraph.platform.context import Context
from claimgraph.platform.estimates import Estimate, agreed, estimate_of
from claimgraph.platform.views import open_view
from claimgraph.store import ledger, structuring

_NO_MODEL = (
    "Finding triples takes a language model, and none is set.",
    "Set ANTHROPIC_API_KEY, or CLAIMGRAPH_LLM_URL and CLAIMGRAPH_LLM_MODEL.",
)


class StructureRequest(Model):
    limit: int | None = Field(None, ge=1, description="At most this many claims in this run.")
    rate_limit_per_minute: int | None = Field(None, ge=1, description="At most this many calls.")
    structurizer_version: ShortText | None = Field(
        None, description="Make anew the annotations that this version made."
    )
    dry_run: bool = Field(False, description="Report the backlog, with no call and no write.")
    confirmed: bool = Field(False, description="Do not ask, however many calls it takes.")


class StructureReport(Model):
    dry_run: bool
    model: str | None
    structurizer_version: str
    # All the claims that were waiting, whatever the limit, and the runs of that size they take.
    backlog: int
    runs: int
    # For this run, or in a dry run for the whole backlog.
    estimate: Estimate
    structured: int
    # Claims in which no new triple was found. They are not asked about again.
    skipped: int
    # Claims for which the reply held no usable answer. The next run asks again.
    failed: int
    usage: Usage
    coverage: Coverage
    conflicts: CheckReport | None
    stopped: str | None
    disclosures: list[str]

    @property
    def succeeded(self) -> bool:
        return not (self.failed or self.stopped)


async def structure(ctx: Context, request: StructureRequest) -> StructureReport:
    """Only ever adds the annotation. Each call commits at once, so a run can be resumed."""
    model = ctx.model
    if not (model or request.dry_run):
        raise ModelUnavailable(*_NO_MODEL)
    run = structuring.Pass(model.name if model else "", VERSION, request.structurizer_version)
    waiting = await structuring.backlog(await open_view(ctx), run)
    taken = waiting if request.dry_run else waiting[: request.limit]
    batches = [taken[at : at + CLAIMS_PER_CALL] for at in range(0, len(taken), CLAIMS_PER_CALL)]
    expected = estimate_of(ctx, 0, 0, sum(map(estimate, batches), Usage()), len(taken))

    counts, before, stopped, checked = Counter[str](), ctx.spent, None, None
    if model and batches and not request.dry_run:
        if agreed(ctx, expected, request.confirmed, "Looking for triples"):
            stopped = await _work(ctx, model, run, batches, request.rate_limit_per_minute, counts)
        else:
            stopped = f"Not confirmed: {expected}. Pass --yes to go ahead, or set --limit."
    usage = ctx.spent - before
    if counts["structured"]:
        checked = await check_conflicts(ctx, request.confirmed)

    left = len(waiting) - len(taken)
    notes = {
        f"Claims that --limit left for another run: {left:,}.": left,
        " ".join(_NO_MODEL): not model,
    }
    return StructureReport(
        dry_run=request.dry_run,
        model=model.name if model else None,
        structurizer_version=VERSION,
        backlog=len(waiting),
        runs=ceil(len(waiting) / (request.limit or len(waiting) or 1)),
        estimate=expected,
        structured=counts["structured"],
        skipped=counts["answered"] - counts["structured"],
        failed=counts["asked"] - counts["answered"],
        usage=usage,
        coverage=await structuring.coverage(await open_view(ctx)),
        conflicts=checked,
        stopped=stopped,
        disclosures=[note for note, applies in notes.items() if applies],
    )


async def _work(
    ctx: Context,
    model: LanguageModel,
    run: structuring.Pass,
    batches: Sequence[Sequence[Unstructured]],
    per_minute: int | None,
    counts: Counter[str],
) -> str | None:
    """Adds to `counts` as it goes. Returns why it stopped early, if it did."""
    queue, turn, faults = list(reversed(batches)), asyncio.Lock(), list[ModelUnavailable]()
    clock, next_call = asyncio.get_running_loop().time, 0.0

    async def ask_in_turn() -> None:
        nonlocal next_call
        while queue and not faults:
            batch = queue.pop()
            async with turn:
                await asyncio.sleep(0 if faults else next_call - clock())
                next_call = clock() + (60 / per_minute if per_minute else 0)
            try:
                if not faults:
                    counts.update(await _ask(ctx, model, run, batch))
            except ModelUnavailable as error:
                faults.append(error)
            advance(len(batch))

    with ctx.reporter.progress("Structuring", sum(map(len, batches))) as advance:
        await asyncio.gather(*(ask_in_turn() for _ in range(ctx.settings.llm_concurrency)))
    return f"{faults[0]} What is done is kept: run the command again to finish." if faults else None


async def _ask(
    ctx: Context, model: LanguageModel, run: structuring.Pass, batch: Sequence[Unstructured]
) -> Counter[str]:
    triples = await find_triples(model, batch)
    structured = await ledger.commit(
        ctx.graph,
        EventType.PARTICLES_STRUCTURED,
        ctx.actor,
        lambda write: structuring.annotate(write, run, triples),
    )
    return Counter(asked=len(batch), answered=len(triples), structured=structured)
