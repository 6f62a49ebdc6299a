"""What a run of model calls will cost, and asking before a costly one."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import ceil

from claimgraph.domain.base import Model
from claimgraph.domain.errors import BlobUnavailable
from claimgraph.domain.extraction import Extractor
from claimgraph.domain.language_model import Usage
from claimgraph.domain.plurals import count
from claimgraph.platform.checking import expected_calls
from claimgraph.platform.context import Context
from claimgraph.platform.dispatch import Extractors
from claimgraph.platform.passages import Task, pieces_of

# About one claim to a short sentence.
_CHARS_PER_CLAIM = 80


class Estimate(Model):
    sources: int
    passages: int
    usage: Usage
    # On top of `usage`, and not in the price: few claims have a near neighbour to be judged with.
    conflict_calls: int
    # None unless both prices are set.
    dollars: float | None

    @property
    def calls(self) -> int:
        return self.usage.calls + self.conflict_calls

    def __str__(self) -> str:
        usage = self.usage
        price = "" if self.dollars is None else f", about ${self.dollars:,.2f}"
        checks = f", and up to about {self.conflict_calls:,} more to check for conflicts"
        return (
            f"{count(usage.calls, 'model call')}, about "
            f"{usage.input_tokens:,} tokens in and {usage.output_tokens:,} out{price}"
            f"{checks if self.conflict_calls else ''}"
        )


@dataclass(frozen=True, slots=True)
class Plan:
    tasks: Sequence[Task]
    extractors: Extractors
    estimate: Estimate
    # The extractors that the run will use.
    needed: list[Extractor]
    # By snapshot id, how many passages it has left. One whose blob is missing is absent.
    passages: dict[str, int]


async def plan_extraction(ctx: Context, tasks: Sequence[Task]) -> Plan:
    extractors, passages, usage, claims = Extractors(ctx.extractor), {}, Usage(), 0
    needed: dict[tuple[str, str | None], Extractor] = {}
    for task in tasks:
        with suppress(BlobUnavailable):  # The run reports it.
            pieces, _ = await pieces_of(ctx, task, task.past.done, extractors)
            passages[task.held.snapshot.id] = len(pieces)
            needed |= {(p.extractor.name, p.extractor.model): p.extractor for p in pieces}
            fresh = [piece for piece in pieces if not piece.earlier]
            usage = sum((piece.extractor.estimate(piece.passage) for piece in fresh), usage)
            claims += sum(ceil(len(p.passage.chunk.text) / _CHARS_PER_CLAIM) for p in fresh)
    estimate = estimate_of(ctx, len(tasks), sum(passages.values()), usage, claims)
    return Plan(tasks, extractors, estimate, [*needed.values()] or [extractors.prose], passages)


def estimate_of(ctx: Context, sources: int, passages: int, usage: Usage, claims: int) -> Estimate:
    """`claims` is how many will then have to be checked for conflicts."""
    price_in, price_out = ctx.settings.llm_input_price, ctx.settings.llm_output_price
    dollars = None
    if price_in is not None and price_out is not None:
        dollars = (usage.input_tokens * price_in + usage.output_tokens * price_out) / 1e6
    return Estimate(
        sources=sources,
        passages=passages,
        usage=usage,
        conflict_calls=expected_calls(ctx, claims),
        dollars=dollars,
    )


def agreed(ctx: Context, estimate: Estimate, confirmed: bool, doing: str = "Extracting") -> bool:
    # Records are extracted for nothing, and the check for conflicts asks for itself.
    if not (ctx.model and estimate.usage.calls):
        return True
    ctx.reporter.note(f"{doing} with {ctx.model.name} at {ctx.model.host}: {estimate}.")
    small = estimate.calls <= ctx.settings.confirm_calls
    return confirmed or small or ctx.reporter.confirm("Go ahead?")
