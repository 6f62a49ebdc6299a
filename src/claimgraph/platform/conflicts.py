"""Finding and listing the open conflicts."""

from claimgraph.domain.base import Model
from claimgraph.domain.conflicts import Conflict, Pair, group
from claimgraph.domain.errors import NotAllowed, NotFound
from claimgraph.domain.explanation import source_of
from claimgraph.domain.ladder import PolicyProvenance
from claimgraph.domain.paging import Page, PageRequest, Row
from claimgraph.domain.records import CitedParticle, EventType
from claimgraph.platform.listings import resume, to_page
from claimgraph.platform.particles import cited
from claimgraph.platform.references import id_prefix, the_one
from claimgraph.platform.views import Reading
from claimgraph.store import checking, conflicts, events, particles, trust

LISTING = "conflicts"
_NOTES = 10


class Side(CitedParticle):
    # How many earlier reviews have preferred one of its sources.
    times_preferred: int


class ShownConflict(Model):
    id: str
    deferred: bool
    # What reviewers said in putting it off, the latest first.
    notes: list[str]
    pairs: list[Pair]
    # A, B and so on.
    particles: list[Side]


class ConflictList(Model):
    total: int
    conflicts: list[ShownConflict]
    disclosures: list[str]


async def open_conflicts(reading: Reading) -> list[Conflict]:
    """Those with the most sides first, and deferred ones last."""
    return group(await conflicts.open_pairs(reading))


async def count_unchecked(reading: Reading) -> int:
    return await checking.count_unchecked(reading)


def page_of(reading: Reading, found: list[Conflict], request: PageRequest) -> Page[Conflict]:
    """`found` are all the conflicts in `reading`, which is the view of the first page."""
    _, after = resume(reading, LISTING, request)
    rows = [Row(each, each.rank, each.id) for each in found]
    later = [row for row in rows if not after or (row.key, row.id) > (after.key, after.id)]
    return to_page(reading, LISTING, request, later)


async def find_open(reading: Reading, reference: str) -> Conflict:
    """A conflict goes by the id of any of its open pairs."""
    prefix = id_prefix(reference)
    found = [
        conflict
        for conflict in await open_conflicts(reading)
        if prefix and any(pair.id.startswith(prefix) for pair in conflict.pairs)
    ]
    return the_one(found, "open conflict", reference, lambda conflict: conflict.id)


async def find_conflict(reading: Reading, reference: str) -> Conflict:
    """As `find_open`, but a closed one is refused with how it ended."""
    try:
        return await find_open(reading, reference)
    except NotFound:
        prefix = id_prefix(reference)
        if ended := prefix and await conflicts.ending_of(reading, prefix):
            ending, actor, sides = ended
            others = (c for c in await open_conflicts(reading) if set(sides) & set(c.particle_ids))
            hint = next((f"One of its claims is still in {other.id}." for other in others), None)
            raise NotAllowed(f"That conflict is closed: {ending}, by {actor}.", hint) from None
        raise


async def deferral_notes(reading: Reading, conflict: Conflict) -> list[str]:
    deferred = [pair.id for pair in conflict.pairs if pair.deferred_at][:1]
    if not deferred:
        return []
    reviews = await events.recent(reading, deferred, EventType.CONFLICT_REVIEWED, _NOTES)
    return [f"{event.actor}: {event.reason}" for event in reviews if event.reason]


async def show_conflicts(
    reading: Reading, reference: str | None, limit: int | None
) -> ConflictList:
    """One conflict, or the first of all, with the evidence of each side."""
    found = (
        [await find_conflict(reading, reference)] if reference else await open_conflicts(reading)
    )
    listed = found[:limit]
    claims = await particles.by_id(
        reading.without_floor(), (id_ for each in listed for id_ in each.particle_ids)
    )
    rules = await trust.rules(reading)
    reviews = [r for r in rules if r.policy_provenance is PolicyProvenance.REVIEWER_DERIVED]
    sides = {}
    for claim in await cited(reading, list(claims.values())):
        sources = [source_of(each) for each in claim.provenance]
        won = {rule.event_id for rule in reviews if any(s.is_named_by(rule) for s in sources)}
        sides[claim.id] = Side(**dict(claim), times_preferred=len(won))

    notes = []
    if len(found) > len(listed):
        notes.append(f"Only the first {len(listed):,} of {len(found):,} conflicts are listed.")
    if unchecked := await count_unchecked(reading):
        notes.append(f"Claims not yet checked for conflicts: {unchecked:,}. See `review --check`.")
    return ConflictList(
        total=len(found),
        conflicts=[
            ShownConflict(
                id=each.id,
                deferred=each.deferred,
                notes=await deferral_notes(reading, each),
                pairs=each.pairs,
                particles=[sides[id_] for id_ in each.particle_ids],
            )
            for each in listed
        ],
        disclosures=notes,
    )
