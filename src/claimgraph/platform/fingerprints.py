"""The context fingerprint that a run gives its claims."""

from claimgraph.domain.fingerprint import context_fingerprint
from claimgraph.platform.context import Context
from claimgraph.store import particles


async def baseline(ctx: Context) -> str | None:
    """None unless fingerprints are turned on, as each costs a scan of the store."""
    if not ctx.settings.context_fingerprints:
        return None
    return context_fingerprint(await particles.statuses(ctx.graph))
