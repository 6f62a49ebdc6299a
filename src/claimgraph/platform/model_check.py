"""Having a model read the near pairs of claims on which the rules found nothing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from claimgraph.domain.checking import Contender, Finding, may_conflict, share_a_subject
from claimgraph.domain.judging import Clash, PairJudge, Verdict
from claimgraph.domain.records import EventType
from claimgraph.platform.context import Context
from claimgraph.platform.verdicts import verdicts_on
from claimgraph.platform.views import Reading
from claimgraph.store import checking, conflicts, ledger

# The standard's two gates. An entailment model takes any two claims on one theme for a
# contradiction, so it gets the narrower.
LANGUAGE_MODEL_FLOOR = 0.60
LOCAL_MODEL_FLOOR = 0.80
_FETCHED = 12
_PAIRS_PER_CLAIM = 4


@dataclass(slots=True)
class Probe:
    """The contradictions that a model found, which are not yet open."""

    findings: list[Finding] = field(default_factory=list)
    judged: int = 0
    # Near pairs that got no verdict.
    unjudged: int = 0
    calls: int = 0
    # Claims that were not reached.
    unprobed: int = 0

    def add(self, other: "Probe") -> None:
        self.findings += other.findings
        self.judged += other.judged
        self.unjudged += other.unjudged
        self.calls += other.calls


async def probe_claims(
    ctx: Context, reading: Reading, judge: PairJudge, ids: Sequence[str], max_calls: int
) -> Probe:
    floor = LANGUAGE_MODEL_FLOOR if judge.pairs_per_call else LOCAL_MODEL_FLOOR
    near = await checking.neighbours(reading, ids, _FETCHED, floor)
    known = await checking.contenders(reading, (id_ for row in near for id_ in row[:2]))
    candidates: dict[frozenset[str], Finding] = {}
    taken: Counter[str] = Counter()
    for claim_id, other_id, _ in sorted(near, key=lambda row: -row[2]):
        claim, other = known.get(claim_id), known.get(other_id)
        if claim and other and taken[claim_id] < _PAIRS_PER_CLAIM and _is_open(ctx, claim, other):
            taken[claim_id] += 1
            older, newer = sorted((claim, other), key=lambda side: (side.asserted_at, side.id))
            finding = Finding(older, newer, Clash.MEANING, judge.name)
            candidates.setdefault(frozenset((claim_id, other_id)), finding)

    standing = await conflicts.undismissed(reading, list(candidates.values()))
    pairs = {(finding.first.id, finding.second.id): finding for finding in standing}
    calls_before = ctx.spent.calls
    verdicts = await verdicts_on(ctx, reading, list(pairs), max_calls)
    return Probe(
        [found for pair, found in pairs.items() if verdicts.get(pair) is Verdict.CONTRADICTION],
        judged=len(verdicts),
        unjudged=len(pairs) - len(verdicts),
        calls=ctx.spent.calls - calls_before,
    )


async def open_found(
    ctx: Context, findings: Sequence[Finding], judged: Sequence[str] = (), credit: int = 0
) -> int:
    """Open the conflicts that still stand, and note the claims as `judged`. Returns how many."""

    async def work(write: ledger.Write) -> int:
        sides = (side.id for finding in findings for side in (finding.first, finding.second))
        now = await checking.contenders(write.view(), sides)
        standing = [
            finding
            for finding in await conflicts.undismissed(write, findings)
            if (first := now.get(finding.first.id))
            and (second := now.get(finding.second.id))
            and may_conflict(first, second)
        ]
        await conflicts.record(write, standing)
        await checking.mark_judged(write, judged)
        await checking.add_credit(write, credit)
        return write.counts["conflicts opened"]

    return await ledger.commit(ctx.graph, EventType.CONFLICTS_CHECKED, ctx.actor, work)


def _is_open(ctx: Context, claim: Contender, other: Contender) -> bool:
    """Whether the pair could be a conflict, and the rules have not seen that it agrees."""
    return (
        may_conflict(claim, other)
        and share_a_subject(claim, other)
        and claim.statement.overlaps(other.statement)
        and not ctx.rules().restates(claim.statement, other.statement)
    )
