"""Retracting a whole source, and restoring one."""

import shlex

from pydantic import Field

from claimgraph.domain.base import Model
from claimgraph.domain.claims import Text
from claimgraph.domain.corpus import NOT_KEPT, Held
from claimgraph.domain.records import EventType
from claimgraph.domain.status import StatusReason
from claimgraph.platform.context import Context
from claimgraph.platform.corpus import find_entries
from claimgraph.platform.learning import Learning, learn
from claimgraph.platform.settling import commit_settled
from claimgraph.platform.views import Reading, open_view
from claimgraph.store import corpus, ledger, retraction
from claimgraph.store.retraction import Restatable, Wording

_STANDS = "What it defines stays defined. Stop adopting the lens, or deposit a later version."


class _EntryRequest(Model):
    entry: Text = Field(description="An entry's id, or a URI for every entry at that address.")
    files: bool = Field(False, description="Also take it for the path of a local file.")
    reason: Text | None = Field(None, description="Why, for the event log.")


class RetractSourceRequest(_EntryRequest):
    dry_run: bool = Field(False, description="Show what would fall, and change nothing.")


class ClosedConflict(Model):
    id: str
    sides: list[Wording]


class Retraction(Model):
    # The first of the entries.
    entry_id: str
    entry_ids: list[str]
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
    # Claims that had lost to a retracted one. They stay stale until they are stated again.
    restatable: list[Restatable]
    disclosures: list[str]


async def retract_source(ctx: Context, request: RetractSourceRequest) -> Retraction:
    """Close all of a source's evidence. A repeat changes nothing."""
    reading = await open_view(ctx)
    named = await find_entries(reading, request.entry, request.files)
    notes = [await _siblings(reading, named), _STANDS * any(h.snapshot.defines for h in named)]

    async def work(write: ledger.Write) -> Retraction:
        surviving = await retraction.retract(write, [held.entry.id for held in named])
        seen, told = write.view(reading.vantage), list(filter(None, notes))
        return await _report(write, seen, named, surviving, request.dry_run, told)

    return await commit_settled(
        ctx, EventType.SOURCE_RETRACTED, work, request.reason, request.dry_run
    )


async def _siblings(reading: Reading, named: list[Held]) -> str | None:
    """A note on the other entries at the address, as each assertion that cites it has its own."""
    if not (address := (named[0].entry.uri or "").partition("#")[0]):
        return None
    ids = {held.entry.id for held in named}
    others = [h.entry for h in await corpus.at_address(reading, address) if h.entry.id not in ids]
    if not (standing := [entry.id[:8] for entry in others if not entry.retracted_at]):
        return None
    return (
        f"Other entries at this address, which still stand: {len(standing):,}, such as "
        f"{standing[0]}. `claimgraph corpus retract {shlex.quote(address)}` retracts them all."
    )


def _how_to_restate(losers: list[Restatable]) -> str:
    entries = ",".join(ledger.unique(id_[:8] for loser in losers for id_ in loser.entry_ids))
    reindex = f"`claimgraph reindex --entry-ids {entries}`, or " if entries else ""
    return (
        f"What had lost to it stays stale until you bring it back by {reindex}asserting it again."
    )


async def _report(
    write: ledger.Write,
    reading: Reading,
    named: list[Held],
    surviving: list[str] | None,
    dry_run: bool,
    notes: list[str],
) -> Retraction:
    reasons = {id_: reason for id_, (_, reason) in write.statuses.items()}
    found = await retraction.wordings(reading, {*reasons, *(surviving or ())})
    claims = [claim for claim, sides in found if not sides]

    def moved_for(reason: StatusReason) -> list[Wording]:
        return [claim for claim in claims if reasons.get(claim.id) is reason]

    losers = await retraction.restatable(reading, reasons)
    return Retraction(
        entry_id=named[0].entry.id,
        entry_ids=[held.entry.id for held in named],
        source=named[0].name,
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
        restatable=losers,
        disclosures=[*notes, _how_to_restate(losers)] if losers else notes,
    )


class RestoreRequest(_EntryRequest):
    confirmed: bool = Field(False, description="Do not ask, however many calls it takes.")


class Restoration(Learning):
    entry_id: str
    source: str
    # False if it was not retracted.
    restored: bool
    disclosures: list[str]


async def restore_source(ctx: Context, request: RestoreRequest) -> Restoration:
    """Extract a retracted source again. A retracted claim is final, so its claims are new ones."""
    named = await find_entries(await open_view(ctx), request.entry, request.files)

    async def work(write: ledger.Write) -> list[Held]:
        return [held for held in named if await retraction.restore(write, held.entry)]

    restored = await ledger.commit(
        ctx.graph, EventType.SOURCE_RESTORED, ctx.actor, work, request.reason
    )
    readable = [held.entry.id for held in named if not _obstacle(held)]
    return Restoration(
        **dict(await learn(ctx, readable, request.confirmed)),
        entry_id=named[0].entry.id,
        source=named[0].name,
        restored=bool(restored),
        disclosures=ledger.unique(filter(None, map(_obstacle, restored))),
    )


def _obstacle(held: Held) -> str | None:
    """Why restoring the source cannot bring its claims back."""
    if held.snapshot.markup is None:
        return "Its claims were asserted directly. Assert them again."
    return NOT_KEPT if held.entry.is_ephemeral else None
