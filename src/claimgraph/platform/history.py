"""What changed between two instants."""

from collections.abc import Iterable
from datetime import datetime

from pydantic import Field

from claimgraph.domain.base import Model, ShortText
from claimgraph.domain.errors import InvalidInput
from claimgraph.domain.fates import Fate
from claimgraph.domain.limits import MAX_SELECTED
from claimgraph.domain.records import Particle
from claimgraph.domain.times import Instant
from claimgraph.platform.subjects import find_subject
from claimgraph.platform.views import Reading
from claimgraph.store import history, particles

_KINDS = ("learned", "retired", "disputed")


class DiffRequest(Model):
    since: Instant = Field(description="List what changed after this instant.")
    subject: ShortText | None = Field(None, description="Only claims about this subject.")
    limit: int = Field(100, ge=0, le=MAX_SELECTED, description="How many of each to list.")


class Diff(Model):
    """A claim that came and went in between is both learned and retired."""

    since: datetime
    until: datetime
    learned: list[Particle]
    retired: list[Particle]
    disputed: list[Particle]
    learned_count: int
    retired_count: int
    disputed_count: int
    # By id, what became of the retired ones.
    fates: dict[str, Fate]
    disclosures: list[str]


async def diff(reading: Reading, request: DiffRequest) -> Diff:
    """Up to the view's instant, at which the claims are shown."""
    until = reading.vantage.now
    if request.since > until:
        raise InvalidInput(f"The start, {request.since.isoformat()}, is later than the end.")
    subject = await find_subject(reading, request.subject) if request.subject else None
    changed = await history.changes(
        reading, request.since, subject.id if subject else None, request.limit
    )
    totals = {kind: changed[kind][0] if kind in changed else 0 for kind in _KINDS}
    ids = {kind: changed[kind][1] if kind in changed else [] for kind in _KINDS}
    found = await particles.by_id(reading, (id_ for each in ids.values() for id_ in each))
    return Diff(
        since=request.since,
        until=until,
        **{kind: [found[id_] for id_ in ids[kind]] for kind in _KINDS},
        **{f"{kind}_count": totals[kind] for kind in _KINDS},
        fates=await history.fates(reading, ids["retired"]),
        disclosures=[
            f"Only the first {request.limit:,} of the {totals[kind]:,} {kind} claims are listed."
            for kind in _KINDS
            if totals[kind] > request.limit
        ],
    )


async def fates_of(reading: Reading, ids: Iterable[str]) -> dict[str, Fate]:
    return await history.fates(reading, ids)
