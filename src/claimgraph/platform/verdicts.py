"""A model's verdicts on pairs of claims: asked for in batches, and never twice."""

import asyncio
from collections.abc import Sequence

from claimgraph.domain.judging import Verdict
from claimgraph.platform.context import Context
from claimgraph.platform.views import Reading
from claimgraph.store import checking, ledger, statements
from claimgraph.store.checking import IdPair

# How many pairs a judge that runs here is given at a time, so that its progress is kept.
_LOCAL_BATCH = 64


async def verdicts_on(
    ctx: Context, reading: Reading, pairs: Sequence[IdPair], max_calls: int | None
) -> dict[IdPair, Verdict]:
    """The verdicts that are kept or that `max_calls` pay for, with the earlier pairs first.

    A pair is absent if there is no such judge, the calls ran out or the reply was of no use.
    """
    judge = ctx.pair_judge()
    if not (judge and pairs):
        return {}
    known = await checking.verdicts(reading, judge.name, pairs)
    wanted = [pair for pair in ledger.unique(pairs) if pair not in known]
    size = judge.pairs_per_call or _LOCAL_BATCH
    if judge.pairs_per_call and max_calls is not None:
        del wanted[max_calls * size :]
    if not wanted:
        return known
    told = await statements.by_id(reading, (id_ for pair in wanted for id_ in pair))

    async def ask(batch: list[IdPair]) -> None:
        given = await judge.judge([(told[first], told[second]) for first, second in batch])
        found = {pair: verdict for pair, verdict in zip(batch, given, strict=True) if verdict}
        await ledger.locked(ctx.graph, lambda w: checking.keep_verdicts(w, judge.name, found))
        known.update(found)

    # What has been paid for is kept before another call's failure is raised.
    asking = (ask(wanted[start : start + size]) for start in range(0, len(wanted), size))
    for failure in await asyncio.gather(*asking, return_exceptions=True):
        if failure:
            raise failure
    return known
