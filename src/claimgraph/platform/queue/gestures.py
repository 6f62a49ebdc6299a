"""Acting on a card. A gesture that changes beliefs does so through the operation that exists."""

from datetime import datetime, timedelta
from typing import Self

from pydantic import Field, model_validator

from claimgraph.domain.base import Model, ShortText
from claimgraph.domain.cards import CardKind, Gesture, Handling, Lead, gestures_for, kind_of
from claimgraph.domain.claims import Text
from claimgraph.domain.decisions import Merge
from claimgraph.domain.errors import NotAllowed, NotFound
from claimgraph.domain.limits import MAX_PAGE_SIZE
from claimgraph.domain.records import EventType
from claimgraph.domain.relations import RelationOrigin
from claimgraph.domain.view import View
from claimgraph.platform.changes import Change
from claimgraph.platform.context import Context
from claimgraph.platform.curation import CurateRequest, curate
from claimgraph.platform.particles import RetractRequest, retract
from claimgraph.platform.queue.assigning import assign_subject, require_assigned
from claimgraph.platform.queue.finders import Search
from claimgraph.platform.queue.ranking import Card, present
from claimgraph.platform.references import the_one
from claimgraph.platform.relations import LinkRequest, add_link
from claimgraph.platform.views import Reading, open_view
from claimgraph.store import ledger, queue

DEFAULT_DAYS = 14
MOST_DAYS = 3_650


class GestureRequest(Model):
    gesture: Gesture = Field(description="What to do.")
    key: ShortText = Field(description="The card's key, or a unique beginning of it.")
    reason: Text | None = Field(None, description="Why, for the event log.")
    days: int | None = Field(
        None,
        ge=0,
        le=MOST_DAYS,
        description=f"How long to snooze: {DEFAULT_DAYS} by default. 0 brings a handled card back.",
    )
    subject: ShortText | None = Field(
        None, description="The subject to assign: an id, a name or NAMESPACE:ID."
    )
    create: bool = Field(False, description="Create that subject if there is none of that name.")
    lenses: tuple[ShortText, ...] | None = Field(
        None, description="The lenses under which the card was listed, if not the adopted ones."
    )

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.days is not None and self.gesture is not Gesture.SNOOZE:
            raise ValueError("only snooze takes a number of days")
        if self.gesture is not Gesture.ASSIGN_SUBJECT and (self.subject or self.create):
            raise ValueError("only assign-subject takes a subject")
        if self.gesture is Gesture.ASSIGN_SUBJECT and not self.subject:
            raise ValueError("assign-subject needs a subject")
        return self


class Applied(Model):
    key: str
    gesture: Gesture
    summary: list[str]
    # The event that records the gesture. None if nothing was written.
    event_id: str | None = None
    snoozed_until: datetime | None = None
    # For a gesture that needs more than a card holds, the command that resolves the card.
    command: str | None = None
    disclosures: list[str] = Field(default_factory=list)


async def apply_gesture(ctx: Context, request: GestureRequest, confirmed: bool) -> Applied:
    """A retraction is final, so it must be `confirmed`, or else the curator is asked."""
    reading, gesture = await open_view(ctx, View(lenses=request.lenses)), request.gesture
    prefix = request.key.lower()
    if not (kind := kind_of(prefix)):
        raise NotFound(
            f"{request.key[:100]!r} is no card's key.", "`claimgraph curate` lists them."
        )
    if gesture not in gestures_for(kind):
        offered = ", ".join(gestures_for(kind))
        raise NotAllowed(
            f"A card of the kind {kind} has no gesture {gesture}.", f"It has {offered}."
        )

    leads = await _leads(ctx, reading, kind, prefix)
    if not leads:
        return await _already_done(reading, prefix, request)
    lead = the_one(leads, "card", request.key, lambda each: each.key)
    if command := _command(lead, gesture):
        summary = ["Nothing has changed. This command resolves the card:"]
        return Applied(key=lead.key, gesture=gesture, summary=summary, command=command)
    (card,) = await present(reading, [lead], {})
    summary, disclosures = await _act(ctx, card, request, confirmed)
    event_id, until = await _record(ctx, lead, request)
    if until:
        away = f"The card is away until {until:%Y-%m-%d}."
        summary = ["The card is in the queue." if request.days == 0 else away]
    return Applied(
        key=lead.key,
        gesture=gesture,
        summary=summary,
        event_id=event_id,
        snoozed_until=until,
        disclosures=disclosures,
    )


async def _leads(ctx: Context, reading: Reading, kind: CardKind, prefix: str) -> list[Lead]:
    depth = MAX_PAGE_SIZE + len(await queue.handlings(reading, f"{kind}-"))
    search = Search(ctx, reading, depth)
    if kind is CardKind.CONFLICT:
        # A conflict that is not yet open is found again from the verdicts that are kept.
        search.leads += (
            Lead(kind, "", particle_ids=ids) for ids in await queue.contradicted(reading)
        )
    await search.find([kind])
    return [lead for key, lead in search.by_key([kind]).items() if key.startswith(prefix)]


async def _already_done(reading: Reading, prefix: str, request: GestureRequest) -> Applied:
    """A gesture that resolved its card is safe to repeat."""
    gesture, handlings = request.gesture, await queue.handlings(reading, prefix)
    done = [key for key, handling in handlings.items() if handling.gesture is gesture]
    if len(done) != 1:
        raise NotFound(f"No card matches {prefix[:100]!r}.", "It may have been resolved since.")
    if request.subject:
        await require_assigned(reading, done[0], request.subject)
    return Applied(key=done[0], gesture=gesture, summary=["That has been done already."])


def _command(lead: Lead, gesture: Gesture) -> str | None:
    match gesture:
        case Gesture.SUPERSEDE | Gesture.EDIT:
            return f'claimgraph particle supersede {lead.particle_ids[0]} --content "NEW WORDING"'
        case Gesture.REINDEX:
            return f"claimgraph reindex --entry-ids {lead.entry_ids[0]}"
        case Gesture.REVIEW | Gesture.COMMENT if not lead.conflict_id:
            return "claimgraph lint --semantic --fix"
        case Gesture.REVIEW:
            return f"claimgraph review {lead.conflict_id}"
        case Gesture.COMMENT:
            return f'claimgraph review {lead.conflict_id} --action DEFER --note "COMMENT"'
    return None


async def _act(
    ctx: Context, card: Card, request: GestureRequest, confirmed: bool
) -> tuple[list[str], list[str]]:
    """Returns what was done, and what must be disclosed."""
    reason = request.reason
    if request.subject:
        claim = card.particles[0]
        return _told(await assign_subject(ctx, claim, request.subject, request.create, reason))
    match request.gesture, card.kind:
        case Gesture.RETRACT, _:
            claim = card.particles[0]
            if not (confirmed or ctx.reporter.confirm(f"Retract “{claim.content}” for good?")):
                raise NotAllowed("The retraction was not confirmed.", "Pass --yes to go ahead.")
            await retract(ctx, RetractRequest(id=claim.id, reason=reason or card.diagnostic))
            return [f"Retracted claim {claim.id[:8]}."], []
        case Gesture.MERGE, CardKind.DUPLICATE_SUBJECTS:
            merge = Merge(source=card.subject_ids[0], target=card.subject_ids[1])
            return _told(await curate(ctx, CurateRequest(decisions=(merge,), reason=reason)))
        case Gesture.MERGE, _:
            first, second = card.particle_ids
            link = LinkRequest(from_id=first, to_id=second, reason=reason)
            await add_link(ctx, link, RelationOrigin.HUMAN_REVIEW)
            return [f"Linked {first[:8]} and {second[:8]} as co-evidential."], []
    return ["The card stays away. No belief has changed."], []


def _told(change: Change) -> tuple[list[str], list[str]]:
    lines = list(change.summary)
    if change.conflicts and change.conflicts.opened:
        lines.append(
            f"Conflicting pairs found: {change.conflicts.opened:,}. See `claimgraph review`."
        )
    if change.event_id:
        lines.append(f"To reverse it: claimgraph subjects undo {change.event_id[:8]}")
    return lines, change.disclosures + (change.conflicts.disclosures if change.conflicts else [])


async def _record(
    ctx: Context, lead: Lead, request: GestureRequest
) -> tuple[str | None, datetime | None]:
    """Returns the event's id, and when a snooze ends."""

    async def work(write: ledger.Write) -> tuple[str | None, datetime | None]:
        until = None
        if request.gesture is Gesture.SNOOZE:
            until = write.at + timedelta(DEFAULT_DAYS if request.days is None else request.days)
        handling = Handling(request.gesture, until)
        if (await queue.handlings(write.view(), lead.key)).get(lead.key) == handling:
            return None, until
        await queue.record(write, lead, handling)
        return write.event_id, until

    return await ledger.commit(ctx.graph, EventType.CARD_CURATED, ctx.actor, work, request.reason)
