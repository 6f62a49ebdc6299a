"""The three transitions that lint may make."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from claimgraph.domain.filing import BATCH_SIZE
from claimgraph.domain.lint import FIXES, Sign
from claimgraph.domain.records import EventType
from claimgraph.domain.status import Status, StatusReason
from claimgraph.domain.view import Vantage
from claimgraph.platform.context import Context
from claimgraph.platform.settling import commit_settled
from claimgraph.platform.views import open_view
from claimgraph.store import ledger, lint, retiring
from claimgraph.store.lint import Scope


@dataclass(slots=True)
class Fixed:
    signs: list[Sign] = field(default_factory=list)
    staled: Counter[StatusReason] = field(default_factory=Counter)
    cascaded: int = 0


async def mark_stale(ctx: Context, scope: Scope) -> Fixed:
    """Each batch commits with its own event, so an interrupted run loses nothing."""
    reading, fixed = await open_view(ctx), Fixed()
    census, support = await asyncio.gather(
        lint.census(reading, scope), lint.support(reading, scope)
    )
    ids = ledger.unique(s.particle_ids[0] for s in census.signs + support if s.problem in FIXES)
    with ctx.reporter.progress("Marking claims stale", len(ids)) as advance:
        for start in range(0, len(ids), BATCH_SIZE):
            batch = ids[start : start + BATCH_SIZE]
            work = partial(_mark_batch, reading.vantage, batch)
            done = await commit_settled(ctx, EventType.LINT_FIXED, work)
            fixed.signs += done.signs
            fixed.staled += done.staled
            fixed.cascaded += done.cascaded
            advance(len(batch))
    return fixed


async def _mark_batch(vantage: Vantage, ids: Sequence[str], write: ledger.Write) -> Fixed:
    # Found again under the lock, as a claim may have gained a source or retired meanwhile.
    locked, scope = write.view(vantage), Scope(ids)
    signs = (await lint.census(locked, scope)).signs + await lint.support(locked, scope)
    fixed = Fixed([replace(sign, fixed=True) for sign in signs if sign.problem in FIXES])
    for problem, reason in FIXES.items():
        named = (sign.particle_ids[0] for sign in signs if sign.problem is problem)
        due = [id_ for id_ in named if id_ not in write.statuses]
        retired = await retiring.retire(write, due, Status.PROVENANCE_STALE, reason) if due else 0
        fixed.staled[reason] += len(due)
        fixed.cascaded += retired - len(due)
    return fixed
