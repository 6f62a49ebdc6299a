"""Committing a change that may retire claims."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from claimgraph.domain.records import EventType
from claimgraph.platform.context import Context
from claimgraph.platform.rule_check import check_claims
from claimgraph.store import ledger

T = TypeVar("T")


async def commit_settled(
    ctx: Context,
    event_type: EventType,
    work: Callable[[ledger.Write], Awaitable[T]],
    reason: str | None = None,
    dry_run: bool = False,
) -> T:
    """As `ledger.commit`. Rivals that were joined only through retired claims are joined anew."""

    async def settled(write: ledger.Write) -> T:
        result = await work(write)
        await check_claims(ctx, write, ledger.unique(write.loosened))
        return result

    return await ledger.commit(ctx.graph, event_type, ctx.actor, settled, reason, dry_run)
