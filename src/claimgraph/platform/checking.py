"""The pass that checks new and refiled claims for conflicts. It goes on where it stopped."""

from collections import Counter
from collections.abc import Collection

from claimgraph.domain.base import Model
from claimgraph.domain.checking import MOST_COMPARED
from claimgraph.domain.conflicts import RULES
from claimgraph.domain.errors import DownloadFailed, ModelUnavailable
from claimgraph.domain.filing import BATCH_SIZE
from claimgraph.domain.judging import PairJudge
from claimgraph.domain.plurals import count
from claimgraph.domain.records import EventType
from claimgraph.platform.context import Context
from claimgraph.platform.model_check import Probe, open_found, probe_claims
from claimgraph.platform.rule_check import CROWDED, check_claims
from claimgraph.platform.views import Reading, open_view
from claimgraph.store import checking, ledger

CLAIMS_PER_CALL = 10


class CheckReport(Model):
    judges: list[str]
    # Pairs of claims.
    opened: int
    closed: int
    # Near pairs on which a model gave its verdict, and the calls that this took.
    judged: int
    calls: int
    disclosures: list[str]


def unchecked_note(claims: int) -> str:
    return f"Claims not yet checked for conflicts: {claims:,}. `lint --fix` checks them."


def expected_calls(ctx: Context, claims: int) -> int:
    """The most model calls that checking this many new claims can take."""
    paid = claims and ctx.settings.pair_judge == "model"
    return max(1, claims // CLAIMS_PER_CALL) if paid else 0


async def check_conflicts(
    ctx: Context, confirmed: bool = False, so_far: Counter[str] | None = None, at_once: bool = False
) -> CheckReport:
    """`so_far` holds the counts of any writes that have checked their own claims.

    With `at_once`, a model reads the waiting claims however few they are.
    """
    counts = await check_by_rules(ctx) + (so_far or Counter())
    notes, probed = [], Probe()
    if counts[CROWDED]:
        notes.append(
            f"Claims compared with only {MOST_COMPARED} of the many others on the same matter: "
            f"{counts[CROWDED]:,}."
        )
    if judge := ctx.pair_judge():
        notes += await _check_by_model(ctx, judge, confirmed, at_once, probed, counts)
    return CheckReport(
        judges=[RULES, *([judge.name] if judge else [])],
        opened=counts["conflicts opened"],
        closed=counts["conflicts closed"],
        judged=probed.judged,
        calls=probed.calls,
        disclosures=notes,
    )


async def check_by_rules(ctx: Context) -> Counter[str]:
    async def work(write: ledger.Write) -> tuple[int, Counter[str]]:
        ids = await checking.unchecked(write, BATCH_SIZE)
        await check_claims(ctx, write, ids)
        return len(ids), write.counts

    counts: Counter[str] = Counter()
    # Claims that others store meanwhile are left to them.
    if left := (await checking.backlog(ctx.graph)).unchecked:
        ctx.rules()  # Loaded now, and not under the lock.
        with ctx.reporter.progress("Checking for conflicts", left) as advance:
            while left > 0:
                done, found = await ledger.commit(
                    ctx.graph, EventType.CONFLICTS_CHECKED, ctx.actor, work
                )
                advance(done)
                counts += found
                left = left - done if done else 0
    return counts


async def check_now(ctx: Context, again: bool, confirmed: bool) -> CheckReport:
    """Check the claims that are waiting; or all of them `again`, as after a change of judge."""
    ids = await checking.all_claims(await open_view(ctx)) if again else []
    while batch := ids[-10 * BATCH_SIZE :]:
        await ledger.locked(ctx.graph, lambda write: checking.uncheck(write, batch))
        del ids[-len(batch) :]
    return await check_conflicts(ctx, confirmed, at_once=True)


async def probe(
    ctx: Context, reading: Reading, max_calls: int, among: Collection[str] | None = None
) -> Probe:
    """What the model finds among the claims in view, newest first. It opens nothing.

    Verdicts are kept, so each run reaches further. `model_check.open_found` opens the findings.
    """
    ids, probed = await checking.all_claims(reading), Probe()
    if among is not None:
        wanted = set(among)
        ids = [id_ for id_ in ids if id_ in wanted]
    if judge := ctx.pair_judge():
        _announce(ctx, judge, max_calls)
        with ctx.reporter.progress("Judging", len(ids)) as advance:
            while ids and (probed.calls < max_calls or not judge.pairs_per_call):
                batch, ids = ids[:BATCH_SIZE], ids[BATCH_SIZE:]
                probed.add(await probe_claims(ctx, reading, judge, batch, max_calls - probed.calls))
                advance(len(batch))
    probed.unprobed = len(ids)
    return probed


async def _check_by_model(
    ctx: Context,
    judge: PairJudge,
    confirmed: bool,
    at_once: bool,
    probed: Probe,
    counts: Counter[str],
) -> list[str]:
    """Adds to `probed` and `counts` as it goes, and returns what must be disclosed."""
    backlog = await checking.backlog(ctx.graph)
    if not (left := backlog.awaiting):
        return []
    waiting = "Claims that only the rules have checked: {:,}. {}"
    # Claims that come one at a time would otherwise cost a call each.
    if judge.pairs_per_call and backlog.credit + left <= 0 and not at_once:
        return [
            waiting.format(
                left, "The model reads them once more have come, or on `review --check`."
            )
        ]
    budget = expected_calls(ctx, left)
    _announce(ctx, judge, budget)
    if budget > ctx.settings.confirm_calls and not (confirmed or ctx.reporter.confirm("Go ahead?")):
        return [waiting.format(left, f"With --yes, {judge.name} reads them too.")]
    taken = 0
    with ctx.reporter.progress("Judging", left) as advance:
        while taken < left and (ids := await _take(ctx, min(BATCH_SIZE, left - taken))):
            calls = max(expected_calls(ctx, taken + len(ids)) - probed.calls, 0)
            try:
                found = await probe_claims(ctx, await open_view(ctx), judge, ids, calls)
            except (ModelUnavailable, DownloadFailed) as error:
                await ledger.locked(ctx.graph, lambda w: checking.mark_judged(w, ids, False))
                return [waiting.format(left - taken, f"{error} The next run tries them again.")]
            counts["conflicts opened"] += await open_found(
                ctx, found.findings, ids, len(ids) - CLAIMS_PER_CALL * found.calls
            )
            probed.add(found)
            taken += len(ids)
            advance(len(ids))
    if probed.unjudged:
        return [f"Near pairs with no verdict: {probed.unjudged:,}. `lint --semantic` judges them."]
    return []


async def _take(ctx: Context, limit: int) -> list[str]:
    return await ledger.locked(ctx.graph, lambda write: checking.take_awaiting(write, limit))


def _announce(ctx: Context, judge: PairJudge, calls: int) -> None:
    if judge.pairs_per_call and ctx.model:
        ctx.reporter.note(
            f"Checking for conflicts with {judge.name} at {ctx.model.host}, in at most "
            f"{count(calls, 'call')}."
        )
