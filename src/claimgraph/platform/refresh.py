"""Refresh: checking sources for changes, and extracting those that have changed."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial

from pydantic import Field, computed_field

from claimgraph.documents.fetch import NotModified
from claimgraph.domain.base import Model, ShortText
from claimgraph.domain.corpus import Entry, ExtractionStatus, Held, Signal, entry_key, local_path
from claimgraph.domain.errors import UnreadableSource
from claimgraph.domain.records import EventType
from claimgraph.domain.refreshing import is_watched, obstacle, refetch_floor
from claimgraph.platform import intake
from claimgraph.platform.admission import Batch
from claimgraph.platform.capture import DepositRequest
from claimgraph.platform.context import Context
from claimgraph.platform.corpus import find_snapshot
from claimgraph.platform.intake import Captured, Deposited
from claimgraph.platform.learning import Learning, learn
from claimgraph.platform.outcomes import count_outcomes
from claimgraph.platform.placement import DepositOutcome
from claimgraph.platform.sources import Raw, Source
from claimgraph.platform.views import open_view
from claimgraph.store import ledger, rereading
from claimgraph.store.blobs import hash_of
from claimgraph.store.rereading import Checked


class RefreshRequest(Model):
    entry: ShortText | None = Field(None, description="One entry; by default, all that are LAZY.")
    files: bool = Field(True, description="Check local files.")
    urls: bool = Field(False, description="Check URLs. An entry that is named is checked anyway.")
    force: bool = Field(
        False,
        description="Read and hash each source, whatever its signal and re-fetch floor, "
        "and a named one whatever its policy.",
    )
    dry_run: bool = Field(False, description="Read the sources, and store nothing.")
    extract: bool = Field(True, description="Extract what has changed.")
    confirmed: bool = Field(False, description="Do not ask, however many calls it takes.")


class RefreshOutcome(StrEnum):
    """What came of checking one source. Only a CHANGED one can lose claims."""

    CHANGED = "changed"
    # The server or the hash says that it is as it was.
    REVISITED = "revisited"
    # Its file's time is as it was, so it was not read.
    UNCHANGED = "unchanged"
    SKIPPED = "skipped"
    MISSING = "missing"
    FAILED = "failed"


class Refreshed(Model):
    entry_id: str
    source: str
    outcome: RefreshOutcome
    notes: tuple[str, ...]


class RefreshReport(Learning):
    dry_run: bool
    results: list[Refreshed]
    disclosures: list[str]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def counts(self) -> dict[str, int]:
        return count_outcomes(RefreshOutcome, (result.outcome for result in self.results))

    @property
    def succeeded(self) -> bool:
        return self.extraction_succeeded and not self.counts[RefreshOutcome.FAILED]


@dataclass(slots=True)
class _Look:
    """What one source was found to be."""

    seen: Checked
    outcome: RefreshOutcome
    notes: tuple[str, ...] = ()
    signal: Signal | None = None
    captured: Captured | None = None

    def settle(self, result: Deposited) -> None:
        outcomes = {
            DepositOutcome.FAILED: RefreshOutcome.FAILED,
            DepositOutcome.SKIPPED: RefreshOutcome.SKIPPED,
        }
        self.outcome, self.notes = outcomes.get(result.outcome, self.outcome), result.notes


async def refresh(ctx: Context, request: RefreshRequest) -> RefreshReport:
    """A source that is gone or cannot be read keeps its claims, and does not stop the others."""
    sources, disclosures = await _in_scope(ctx, request)
    batch, ephemeral = Batch(ctx, request.dry_run), [s.held.entry.is_ephemeral for s in sources]
    looks = await batch.read_all("Checking", sources, ephemeral, partial(_look, batch, request))
    learned = Learning()
    if not request.dry_run:
        placed = await _commit(ctx, looks)
        if request.extract:
            changed = [result.entry_id for result in placed if result.entry_id]
            entry_ids = ledger.unique([*changed, *_left_over(looks)])
            learned = await learn(ctx, entry_ids, request.confirmed, intake.unkept_texts(placed))
    results = [
        Refreshed(
            entry_id=each.seen.held.entry.id,
            source=each.seen.held.name,
            outcome=each.outcome,
            notes=each.notes,
        )
        for each in looks
    ]
    return RefreshReport(
        **dict(learned), dry_run=request.dry_run, results=results, disclosures=disclosures
    )


async def _in_scope(ctx: Context, request: RefreshRequest) -> tuple[list[Checked], list[str]]:
    reading = await open_view(ctx)
    if request.entry:
        named = await find_snapshot(reading, request.entry)
        return await rereading.last_checks(reading, [named.entry.id]), []
    chosen, left_out = [], Counter[str]()
    for seen in await rereading.last_checks(reading, None):
        entry = seen.held.entry
        is_local = local_path(entry.uri) is not None
        if entry.retracted_at or entry.uri is None:
            continue
        if not is_watched(seen.held):
            left_out["Sources that are STABLE or NEVER, and were not checked: {:,}."] += 1
        elif request.files if is_local else request.urls:
            chosen.append(seen)
        elif is_local:
            left_out["Local files that were not checked: {:,}."] += 1
        else:
            left_out["URLs that were not checked: {:,}. --urls fetches them."] += 1
    return chosen, [note.format(number) for note, number in left_out.items()]


def _why_not(ctx: Context, request: RefreshRequest, seen: Checked) -> str | None:
    held, is_local = seen.held, local_path(seen.held.entry.uri) is not None
    if reason := obstacle(held):
        return reason
    if is_local and not request.files:
        return "It is a local file, which only the command line reads."
    if held.entry.is_ephemeral and not request.extract:
        return "It is EPHEMERAL, so it cannot be kept to extract later."
    if request.force:
        return None
    if not is_watched(held):
        return f"It is {held.entry.mutability} and {held.entry.fetch_policy}. --force reads it."
    floor = refetch_floor(held.entry.source_type, ctx.settings.refetch_floors)
    if floor and not is_local and ctx.clock() < seen.at + floor:
        return f"It is not due until {seen.at + floor:%Y-%m-%d %H:%M} UTC. --force fetches it."
    return None


async def _look(batch: Batch, request: RefreshRequest, seen: Checked) -> _Look:
    ctx = batch.ctx
    if reason := _why_not(ctx, request, seen):
        return _Look(seen, RefreshOutcome.SKIPPED, (reason,))
    held, uri = seen.held, seen.held.entry.uri or ""
    path = local_path(uri)
    try:
        is_lost = await asyncio.to_thread(ctx.blobs.missing, held.snapshot.blobs)
        signal = None if request.force or is_lost else seen.signal
        raw = await Source(path or uri).read(ctx.settings, ctx.web, signal)
        if hash_of(raw.data) == held.snapshot.content_hash:
            notes = await _restore(batch, held, raw)
            return _Look(seen, RefreshOutcome.REVISITED, notes, Signal(raw.etag, raw.last_modified))
        found = _Look(seen, RefreshOutcome.CHANGED)
        taken = await intake.take_in(batch, _as_before(held), held.name, _as_own(raw, held.entry))
        if isinstance(taken, Captured):
            found.captured = taken
        else:
            found.settle(taken)
        return found
    except NotModified:
        # A 304 is the source's own word, and a file's time is only a hint.
        if path:
            return _Look(seen, RefreshOutcome.UNCHANGED)
        return _Look(seen, RefreshOutcome.REVISITED, signal=seen.signal)
    except UnreadableSource as error:
        is_gone = isinstance(error.__cause__, FileNotFoundError | NotADirectoryError)
        outcome = RefreshOutcome.MISSING if is_gone else RefreshOutcome.FAILED
        return _Look(seen, outcome, (str(error), "Its claims still stand."))


async def _restore(batch: Batch, held: Held, raw: Raw) -> tuple[str, ...]:
    """Store the source's blobs again if they are absent or damaged. Returns a note if so."""
    if await intake.is_intact(batch.ctx, held.snapshot):
        return ()
    await intake.take_in(batch, _as_before(held), held.name, _as_own(raw, held.entry))
    is_back = await intake.is_intact(batch.ctx, held.snapshot)
    return ("Its missing blobs are restored." if is_back else "A blob of its is missing.",)


def _as_before(held: Held) -> DepositRequest:
    entry = held.entry
    return DepositRequest(
        sources=(entry.uri or "",), visibility=entry.visibility, source_type=entry.source_type
    )


def _as_own(raw: Raw, entry: Entry) -> Raw:
    """A refresh makes no entry. A file that has become a link is still its entry's source."""
    if raw.file_time:
        return replace(raw, uri=entry.uri)
    if all(entry_key(name, entry.visibility) != entry.key for name in raw.known_as):
        raise UnreadableSource("Its address now leads to another record. Add that as a new source.")
    return raw


async def _commit(ctx: Context, looks: Sequence[_Look]) -> list[Deposited]:
    if unchanged := [(each.seen.held, each.signal) for each in looks if each.signal]:
        await ledger.commit(
            ctx.graph,
            EventType.SOURCES_REFRESHED,
            ctx.actor,
            lambda write: rereading.revisit(write, unchanged),
        )
    by_label = defaultdict(list)
    for each in looks:
        if each.captured:
            by_label[each.seen.held.entry.visibility].append((each, each.captured))
    placed = []
    for label, changed in by_label.items():
        items = [captured for _, captured in changed]
        results = await intake.commit(ctx, items, EventType.SOURCES_REFRESHED, label)
        for (each, _), result in zip(changed, results, strict=True):
            each.settle(result)
        placed += results
    return placed


def _left_over(looks: Sequence[_Look]) -> list[str]:
    """The entries whose last change was not extracted, as when a refresh was interrupted."""
    return [
        each.seen.held.entry.id
        for each in looks
        if each.seen.is_revision
        and each.seen.held.snapshot.extraction_status is not ExtractionStatus.COMPLETE
    ]
