"""Retracting a whole source, and restoring one."""

from pydantic import Field

from claimgraph.domain.base import Model, ShortText
from claimgraph.domain.claims import Text
from claimgraph.domain.corpus import Held
from claimgraph.domain.records import EventType
from claimgraph.domain.status import StatusReason
from claimgraph.platform.context import Context
from claimgraph.platform.corpus import find_snapshot
from claimgraph.platform.extract import NOT_KEPT
from claimgraph.platform.learning import Learning, learn
from claimgraph.platform.settling import commit_settled
from claimgraph.platform.views import Reading, open_view
from claimgraph.store import ledger, retraction
from claimgraph.store.retraction import Wording


class RetractSourceRequest(Model):
    entry: ShortText = Field(description="The entry's id, or a unique beginning of it.")
    reason: Text | None = Field(None, description="Why, for the event log.")
    dry_run: bool = Field(False, description="Show what would fall, and change nothing.")


class ClosedConflict(Model):
    id: str
    sides: list[Wording]


class Retraction(Model):
    entry_id: str
    source: str
    dry_run: bool
    already_retracted: bool
    # The claims that had no other source.
    retracted: list[Wording]
    # The inferences that rest on those, however remotely.
    inferences: list[Wording]
    conflicts_closed: list[ClosedConflict]
    # Quarantined claims that have no rival left. Each is stored anew, under another id.
    released: list[Wording]
    # The claims that another source still supports.
    surviving: list[Wording]
    disclosures: list[str]


async def retract_source(ctx: Context, request: RetractSourceRequest) -> Retraction:
    """Close all of a source's evidence. A repeat changes nothing."""
    reading = await open_view(ctx)
    held = await find_snapshot(reading, request.entry)

    async def work(write: ledger.Write) -> Retraction:
        surviving = await retraction.retract(write, held.entry)
        return await _report(write, write.view(reading.vantage), held, surviving, request.dry_run)

    return await commit_settled(
        ctx, EventType.SOURCE_RETRACTED, work, request.reason, request.dry_run
    )


async def _report(
    write: ledger.Write, reading: Reading, held: Held, surviving: list[str] | None, dry_run: bool
) -> Retraction:
    reasons = {id_: reason for id_, (_, reason) in write.statuses.items()}
    found = await retraction.wordings(reading, {*reasons, *(surviving or ())})
    claims = [claim for claim, sides in found if not sides]

    def moved_for(reason: StatusReason) -> list[Wording]:
        return [claim for claim in claims if reasons.get(claim.id) is reason]

    stands = "What it defines stays defined. Stop adopting the lens, or deposit a later version."
    return Retraction(
        entry_id=held.entry.id,
        source=held.name,
        dry_run=dry_run,
        already_retracted=surviving is None,
        retracted=moved_for(StatusReason.SOURCE_RETRACTED),
        inferences=moved_for(StatusReason.RETRACTED_DEPENDENCY),
        conflicts_closed=[
            ClosedConflict(id=pair.id, sides=sides)
            for pair, sides in found
            if sides and reasons[pair.id]
        ],
        released=moved_for(StatusReason.CONFLICT_RESOLVED),
        surviving=[claim for claim in claims if claim.id not in reasons],
        disclosures=[stands] if held.snapshot.defines else [],
    )


class RestoreRequest(Model):
    entry: ShortText = Field(description="The entry's id, or a unique beginning of it.")
    reason: Text | None = Field(None, description="Why, for the event log.")
    confirmed: bool = Field(False, description="Do not ask, however many calls it takes.")


class Restoration(Learning):
    entry_id: str
    source: str
    # False if it was not retracted.
    restored: bool
    disclosures: list[str]


async def restore_source(ctx: Context, request: RestoreRequest) -> Restoration:
    """Extract a retracted source again. A retracted claim is final, so its claims are new ones."""
    held = await find_snapshot(await open_view(ctx), request.entry)
    restored = await ledger.commit(
        ctx.graph,
        EventType.SOURCE_RESTORED,
        ctx.actor,
        lambda write: retraction.restore(write, held.entry),
        request.reason,
    )
    obstacles = {
        NOT_KEPT: held.entry.is_ephemeral,
        "Its claims were asserted directly. Assert them again.": held.snapshot.markup is None,
    }
    notes = [note for note, applies in obstacles.items() if applies]
    learned = await learn(ctx, [] if notes else [held.entry.id], request.confirmed)
    return Restoration(
        **dict(learned),
        entry_id=held.entry.id,
        source=held.name,
        restored=restored,
        disclosures=notes if restored else [],
    )
