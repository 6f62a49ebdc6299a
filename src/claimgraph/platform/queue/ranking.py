"""Today's cards. They are computed on every read, so none is ever out of date."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Literal

from pydantic import Field

from claimgraph.domain.base import Model
from claimgraph.domain.cards import CardKind, Gesture, Handling, Lead, gestures_for, kind_of
from claimgraph.domain.limits import MAX_PAGE_SIZE
from claimgraph.domain.records import Particle, Subject
from claimgraph.domain.view import View
from claimgraph.platform.context import Context
from claimgraph.platform.lint.operations import PRESENT_ONLY
from claimgraph.platform.lint.report import CLAIMS_SHOWN, DEFAULT_MAX_CALLS, NOT_CHECKED
from claimgraph.platform.quality import NO_HISTORY
from claimgraph.platform.queue.finders import SLOW, Search
from claimgraph.platform.views import Reading, open_view
from claimgraph.store import particles, queue, subjects

DEFAULT_LIMIT = 10
# Up to this many claims, the slow finders run unasked.
SMALL_STORE = 10_000
_LEAST_DEPTH = 100


class QueueRequest(Model):
    limit: int = Field(
        DEFAULT_LIMIT, ge=1, le=MAX_PAGE_SIZE, description="At most this many cards."
    )
    kinds: tuple[CardKind, ...] = Field((), description="Only cards of these kinds.")
    semantic: bool = Field(
        False, description="Also run the slow finders, and those that need a model."
    )
    max_calls: int = Field(
        DEFAULT_MAX_CALLS, ge=0, description="The most calls that each of those may make."
    )
    handled: bool = Field(False, description="List the cards that a gesture keeps away instead.")


class Card(Model):
    key: str
    kind: CardKind
    leverage: float
    diagnostic: str
    gestures: list[Gesture]
    particle_ids: list[str]
    subject_ids: list[str]
    entry_ids: list[str]
    conflict_id: str | None
    # The first few of its claims, and its subjects.
    particles: list[Particle]
    subjects: list[Subject]
    # The gesture that keeps it away, if one does, and when that ends.
    handled: Gesture | None
    snoozed_until: datetime | None


class Queue(Model):
    cards: list[Card]
    count: int
    # All that wait, however many are listed.
    total: int
    by_kind: dict[CardKind, int | Literal["not checked"]]
    # How many are kept away by a gesture.
    handled: int
    disclosures: list[str]
    # Whether a finder could not finish.
    failed: bool


async def rank_cards(ctx: Context, request: QueueRequest, view: View) -> Queue:
    reading = await open_view(ctx, view)
    handlings = await queue.handlings(reading)
    hiding = {key: each for key, each in handlings.items() if each.hides(reading.vantage.now)}
    kinds = [kind for kind in CardKind if kind in request.kinds or not request.kinds]
    # Deep enough that handled cards never shorten the list.
    depth = max(request.limit, _LEAST_DEPTH) + sum(kind_of(key) in SLOW for key in hiding)
    asks_model = request.semantic and not view.as_of
    search = Search(ctx, reading, depth, request.max_calls if asks_model else None)
    if view.as_of:
        search.disclosures += [NO_HISTORY, *[PRESENT_ONLY] * request.semantic]
    await _run(search, kinds, unasked=not (request.kinds or request.semantic))

    leads = search.by_key(kinds)
    wanted = [(key, lead) for key, lead in leads.items() if (key in hiding) == request.handled]
    wanted.sort(key=lambda pair: (-pair[1].leverage, pair[0]))
    cards = await present(reading, [lead for _, lead in wanted[: request.limit]], hiding)
    if len(cards) < len(wanted):
        search.disclosures.append(
            f"Only the first {len(cards):,} of {len(wanted):,} cards are listed. "
            "Raise `--limit` for more."
        )
    counts = Counter(lead.kind for _, lead in wanted)
    return Queue(
        cards=cards,
        count=len(cards),
        total=len(wanted),
        by_kind={kind: NOT_CHECKED if kind in search.skipped else counts[kind] for kind in kinds},
        handled=len(leads.keys() & hiding.keys()),
        disclosures=sorted(search.disclosures),
        failed=search.failed,
    )


async def _run(search: Search, kinds: Sequence[CardKind], unasked: bool) -> None:
    await search.find([kind for kind in kinds if kind not in SLOW])
    if unasked and (search.claims or 0) > SMALL_STORE:
        search.skipped.update(SLOW)
        search.disclosures.append(
            f"Duplicates were not looked for, as that is slow with more than {SMALL_STORE:,} "
            f"claims. Use `--kind {SLOW[0]}`, `--kind {SLOW[1]}` or `--semantic`."
        )
    else:
        await search.find([kind for kind in kinds if kind in SLOW])


async def present(
    reading: Reading, leads: Sequence[Lead], hiding: Mapping[str, Handling]
) -> list[Card]:
    shown = (id_ for lead in leads for id_ in lead.particle_ids[:CLAIMS_SHOWN])
    claims = await particles.by_id(reading, shown)
    named = await subjects.by_id(reading, (id_ for lead in leads for id_ in lead.subject_ids))
    return [
        Card(
            key=lead.key,
            kind=lead.kind,
            leverage=lead.leverage,
            diagnostic=lead.diagnostic,
            gestures=list(gestures_for(lead.kind)),
            particle_ids=list(lead.particle_ids),
            subject_ids=list(lead.subject_ids),
            entry_ids=list(lead.entry_ids),
            conflict_id=lead.conflict_id,
            particles=[claims[id_] for id_ in lead.particle_ids[:CLAIMS_SHOWN]],
            subjects=[named[id_] for id_ in lead.subject_ids],
            handled=(handling := hiding.get(lead.key)) and handling.gesture,
            snoozed_until=handling.until if handling else None,
        )
        for lead in leads
    ]
