"""Context fingerprints: the one that a run gives its claims, and the claims that share one."""

from typing import Annotated

from pydantic import Field, StringConstraints

from claimgraph.domain.base import Model
from claimgraph.domain.fingerprint import context_fingerprint
from claimgraph.domain.limits import MAX_SELECTED
from claimgraph.platform.context import Context
from claimgraph.platform.selection import Selection
from claimgraph.platform.views import Reading
from claimgraph.store import particles


async def baseline(ctx: Context) -> str | None:
    """None unless fingerprints are turned on, as each costs a scan of the store."""
    if not ctx.settings.context_fingerprints:
        return None
    return context_fingerprint(await particles.statuses(ctx.graph))


class FingerprintRequest(Model):
    fingerprint: Annotated[str, StringConstraints(to_lower=True, pattern="^[0-9a-fA-F]{1,64}$")] = (
        Field(description="A context fingerprint, or how one begins.")
    )
    limit: int = Field(100, ge=0, le=MAX_SELECTED, description="How many to list.")


async def sharing_fingerprint(
    ctx: Context, reading: Reading, request: FingerprintRequest
) -> Selection:
    """The particles that were made against one state of belief, whatever their status."""
    total, ids = await particles.by_fingerprint(reading, request.fingerprint, request.limit)
    found = await particles.by_id(reading, ids)
    notes = [f"Only the first {len(ids):,} of {total:,} are listed."] if total > len(ids) else []
    if not (total or ctx.settings.context_fingerprints):
        notes.append("Claims get a fingerprint only while CLAIMGRAPH_CONTEXT_FINGERPRINTS is set.")
    return Selection(total=total, particles=[found[id_] for id_ in ids], disclosures=notes)
