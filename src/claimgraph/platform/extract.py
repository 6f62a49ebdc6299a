"""Extract: deriving claims from the snapshots that are waiting."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from pydantic import Field

from claimgraph.domain.base import Model, ShortText
from claimgraph.domain.corpus import Held
from claimgraph.domain.embedding import require_same_space
from claimgraph.domain.errors import BlobUnavailable, ModelUnavailable
from claimgraph.domain.extraction import Extractor
from claimgraph.domain.language_model import Usage
from claimgraph.domain.limits import MAX_LISTED_REJECTIONS
from claimgraph.platform.context import Context
from claimgraph.platform.database import load_embedder
from claimgraph.platform.dispatch import Extractors
from claimgraph.platform.passages import pieces_of
from claimgraph.platform.views import open_view
from claimgraph.platform.worker import Worker
from claimgraph.store import extraction


class ExtractRequest(Model):
    entry: ShortText | None = Field(None, description="One entry; by default, all unfinished.")
    estimate_only: bool = Field(False, description="Work out the cost, and extract nothing.")
    confirmed: bool = Field(False, description="Do not ask, however many calls it takes.")


class Estimate(Model):
    sources: int
    passages: int
    usage: Usage
    # None unless both prices are set.
    dollars: float | None

    def __str__(self) -> str:
        usage = self.usage
        price = "" if self.dollars is None else f", about ${self.dollars:,.2f}"
        return (
            f"{usage.calls:,} model call{'' if usage.calls == 1 else 's'}, about "
            f"{usage.input_tokens:,} tokens in and {usage.output_tokens:,} out{price}"
        )


class Failure(Model):
    entry_id: str
    source: str
    message: str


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
    rejected: int = 0
    new_subjects: int = 0
    usage: Usage = Usage()
    failures: tuple[Failure, ...] = ()
    rejections: tuple[RejectedClaim, ...] = ()
    # Why the run ended early, leaving sources pending.
    stopped: str | None = None

    @property
    def succeeded(self) -> bool:
        return not (self.failures or self.stopped)


async def extract_entries(
    ctx: Context, entry_ids: Sequence[str] | None, request: ExtractRequest
) -> ExtractReport:
    """Extract what is pending, failed or abandoned. Finished passages are never done again."""
    reading, extractors = await open_view(ctx), Extractors(ctx.extractor)
    unfinished = await extraction.unfinished(reading, entry_ids)
    estimate, needed = await _estimate(ctx, extractors, unfinished)
    needed = needed or [extractors.prose]
    report = ExtractReport(
        extractor=", ".join(dict.fromkeys(extractor.name for extractor in needed)),
        model=next((extractor.model for extractor in needed if extractor.model), None),
        estimate=estimate,
    )
    if request.estimate_only or not unfinished:
        return report

    require_same_space(reading.vantage.profile, ctx.embedder.profile)
    if not _agreed(ctx, estimate, request.confirmed):
        stopped = f"Not confirmed: {estimate}. The sources stay pending; pass --yes to go ahead."
        return report.model_copy(update={"stopped": stopped})
    await load_embedder(ctx)

    worker = Worker(ctx, extractors, [held for held, _ in unfinished])
    spent_before, stopped_by = _spent(ctx), None
    try:
        with ctx.reporter.progress("Extracting", estimate.passages) as advance:
            await worker.run(advance)
    except ModelUnavailable as error:
        stopped_by = f"{error} What is done is kept: run the command again to finish."
    except asyncio.CancelledError:
        spent = _spent(ctx) - spent_before
        tokens = f", for {spent.input_tokens + spent.output_tokens:,} tokens" if spent.calls else ""
        stored = worker.tally.counts["stored"]
        ctx.reporter.note(f"Stopped with {stored:,} stored{tokens}. Run it again to finish.")
        raise

    tally = worker.tally
    counted = ("complete", "failed", "stored", "folded", "carried", "retired")
    return report.model_copy(
        update={name: tally.counts[name] for name in counted}
        | {
            "rejected": len(tally.rejections),
            "new_subjects": tally.counts["subjects"],
            "usage": _spent(ctx) - spent_before,
            "stopped": stopped_by,
            "failures": tuple(
                Failure(entry_id=held.entry.id, source=held.name, message=message)
                for held, message in tally.failures
            ),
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


async def _estimate(
    ctx: Context, extractors: Extractors, unfinished: list[tuple[Held, extraction.Done]]
) -> tuple[Estimate, list[Extractor]]:
    """The cost, and the extractors that the run will use."""
    passages, usage = 0, Usage()
    needed: dict[tuple[str, str | None], Extractor] = {}
    for held, done in unfinished:
        with suppress(BlobUnavailable):  # The run reports it.
            pieces = await pieces_of(ctx, held, done, extractors)
            passages += len(pieces)
            needed |= {(p.extractor.name, p.extractor.model): p.extractor for p in pieces}
            usage = sum((p.extractor.estimate(p.passage) for p in pieces if not p.earlier), usage)
    price_in, price_out = ctx.settings.llm_input_price, ctx.settings.llm_output_price
    dollars = None
    if price_in is not None and price_out is not None:
        dollars = (usage.input_tokens * price_in + usage.output_tokens * price_out) / 1e6
    estimate = Estimate(sources=len(unfinished), passages=passages, usage=usage, dollars=dollars)
    return estimate, list(needed.values())


def _agreed(ctx: Context, estimate: Estimate, confirmed: bool) -> bool:
    if not (ctx.model and estimate.usage.calls):
        return True
    ctx.reporter.note(f"Extracting with {ctx.model.name} at {ctx.model.host}: {estimate}.")
    small = estimate.usage.calls <= ctx.settings.confirm_calls
    return confirmed or small or ctx.reporter.confirm("Go ahead?")


def _spent(ctx: Context) -> Usage:
    return ctx.model.usage if ctx.model else Usage()
