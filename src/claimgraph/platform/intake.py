"""Taking one source's bytes in: reading them as a document, and committing its entry."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from pydantic import Field

from claimgraph.documents.decoding import decode
from claimgraph.documents.read import read_document
from claimgraph.domain.base import SHARED, Model
from claimgraph.domain.corpus import ExtractionStatus, Held, Snapshot
from claimgraph.domain.definitions import Definition, read_definition
from claimgraph.domain.documents import Document, Markup
from claimgraph.domain.errors import NotAllowed, UnreadableSource
from claimgraph.domain.limits import MAX_SOURCE_BYTES
from claimgraph.domain.records import EventType
from claimgraph.platform.admission import Batch, require_same_page
from claimgraph.platform.capture import (
    DepositRequest,
    as_definition,
    as_ephemeral,
    describe_capture,
)
from claimgraph.platform.context import Context
from claimgraph.platform.placement import (
    Capture,
    DepositOutcome,
    Placement,
    Retracted,
)
from claimgraph.platform.sources import Raw
from claimgraph.store import corpus, definitions, ledger
from claimgraph.store.blobs import hash_of

_BATCH = 100


class Deposited(Model):
    source: str
    outcome: DepositOutcome
    entry_id: str | None = None
    snapshot_id: str | None = None
    notes: tuple[str, ...] = ()
    # Whether it waits to be extracted.
    pending: bool = False
    # An ephemeral source's text, which is nowhere else.
    unkept: Document | None = Field(None, exclude=True, repr=False)


@dataclass(frozen=True, slots=True)
class Captured:
    """A source that has been read: what to store, and what to tell the user about it."""

    name: str
    capture: Capture
    notes: tuple[str, ...]
    unkept: Document | None = None
    definition: Definition | None = None


async def take_in(
    batch: Batch, request: DepositRequest, name: str, raw: Raw
) -> Deposited | Captured:
    """Read the bytes and store their blobs, unless the result is settled already.

    Raises `UnreadableSource`.
    """
    if len(raw.data) > MAX_SOURCE_BYTES:
        raise UnreadableSource(f"It is larger than the limit of {MAX_SOURCE_BYTES:,} bytes.")
    try:
        return await _take_in(batch, request, name, raw)
    except (Retracted, NotAllowed) as refusal:
        return _refused(name, refusal)


async def _take_in(
    batch: Batch, request: DepositRequest, name: str, raw: Raw
) -> Deposited | Captured:
    ctx, content_hash = batch.ctx, hash_of(raw.data)
    admitted = await batch.admit(request, raw, content_hash)
    own, is_ephemeral = admitted.own, admitted.is_ephemeral
    definition = await asyncio.to_thread(read_definition, raw.data)
    if definition and is_ephemeral:
        raise NotAllowed("A lens or a taxonomy is kept, so it cannot be EPHEMERAL.")
    if own and not definition and await _is_unchanged(ctx, request, own, content_hash):
        return _result(name, DepositOutcome.UNCHANGED, own, ())

    document = await asyncio.to_thread(_read, request, raw, definition)
    if not document.text.strip():
        # An emptied note is a new version, whose claims must retire. An empty reply is a fault.
        if not own:
            return without_entry(name, DepositOutcome.SKIPPED, "It is empty.")
        if not raw.file_time:
            raise UnreadableSource("The server's reply is empty.")
    if own and not request.force_refetch:
        await require_same_page(ctx, own, raw, document)
    notes = (*admitted.notes, *document.warnings)
    if request.date and not raw.file_time:
        notes += ("--date is for local files, so it was ignored.",)
    capture = describe_capture(request, ctx.actor, raw, document, content_hash)
    if is_ephemeral:
        return Captured(name, as_ephemeral(capture, request), notes, unkept=document)
    for data in () if batch.dry_run else (raw.data, document.text.encode()):
        await asyncio.to_thread(ctx.blobs.put, data)
    if definition:
        capture = as_definition(capture, definition.source_type)
    return Captured(name, capture, notes, definition=definition)


def _read(request: DepositRequest, raw: Raw, definition: Definition | None) -> Document:
    if definition:
        text, source_type = decode(raw.data), definition.source_type
        return Document(text=text, markup=Markup.PLAIN, source_type=source_type)
    told = raw.source_type or request.source_type
    return read_document(raw.data, raw.file_name, raw.media_type, told, bool(raw.folder))


async def _is_unchanged(
    ctx: Context, request: DepositRequest, known: Held, content_hash: str
) -> bool:
    """Whether depositing again could not change a thing, so the source need not be parsed."""
    asked = (request.date, request.source_type, request.mutability, request.fetch_policy)
    return (
        known.snapshot.content_hash == content_hash
        and not known.entry.is_ephemeral
        and not (any(asked) or request.tags or request.force_refetch)
        and await is_intact(ctx, known.snapshot)
    )


async def is_intact(ctx: Context, snapshot: Snapshot) -> bool:
    return all([await asyncio.to_thread(ctx.blobs.has, blob) for blob in snapshot.blobs])


async def commit(
    ctx: Context,
    items: Sequence[Captured],
    event_type: EventType,
    label: str | None,
    anew: bool = False,
) -> list[Deposited]:
    """A result for each, in order. A definition commits alone, so that its refusal is its own."""
    results = []
    for defines, run in groupby(items, lambda item: bool(item.definition)):
        alike, size = list(run), 1 if defines else _BATCH
        for start in range(0, len(alike), size):
            results += await _commit(ctx, alike[start : start + size], event_type, label, anew)
    return results


async def _commit(
    ctx: Context, batch: Sequence[Captured], event_type: EventType, label: str | None, anew: bool
) -> list[Deposited]:
    captures = [item.capture for item in batch]

    async def work(write: ledger.Write) -> list[Deposited]:
        held = await corpus.held(
            write, identities(captures), (c.snapshot.content_hash for c in captures)
        )
        placement = Placement(held, label, anew)
        results = []
        for item in batch:
            try:
                outcome, placed = placement.place(item.capture)
            except (Retracted, NotAllowed) as refusal:
                results.append(_refused(item.name, refusal))
                continue
            notes = (*item.notes, *_remarks(item.capture, outcome, placed, placement))
            if item.definition and placement.new_snapshots:
                notes += (await definitions.define(write, item.definition, placed.entry),)
            results.append(_result(item.name, outcome, placed, notes, item.unkept))
        await corpus.save(
            write, placement.new_entries, placement.amended_entries, placement.new_snapshots
        )
        return results

    try:
        return await ledger.commit(ctx.graph, event_type, ctx.actor, work)
    except NotAllowed as refusal:
        return [_refused(item.name, refusal) for item in batch]


def _remarks(
    capture: Capture, outcome: DepositOutcome, placed: Held, placement: Placement
) -> Iterator[str]:
    entry = placed.entry
    if entry.uri != capture.entry.uri:
        yield f"It has the same content as {placed.name}."
    if outcome is DepositOutcome.ADDED:
        if placement.label is None and entry.visibility != SHARED:
            yield f"It takes its folder's label, `{entry.visibility}`."
        for other in (held.entry for held in placement.held):
            if entry.uri and other.uri == entry.uri and other.id != entry.id:
                yield f"It was deposited under `{other.visibility}` before, and stays there too."


def identities(captures: Iterable[Capture]) -> list[str]:
    return [identity for capture in captures for identity in capture.identities]


def _result(
    name: str,
    outcome: DepositOutcome,
    held: Held,
    notes: tuple[str, ...],
    unkept: Document | None = None,
) -> Deposited:
    return Deposited(
        source=name,
        outcome=outcome,
        entry_id=held.entry.id,
        snapshot_id=held.snapshot.id,
        notes=notes,
        pending=held.snapshot.extraction_status is ExtractionStatus.PENDING and not unkept,
        unkept=unkept,
    )


def _refused(name: str, refusal: Retracted | NotAllowed) -> Deposited:
    if isinstance(refusal, Retracted):
        return _result(name, DepositOutcome.SKIPPED, refusal.held, (str(refusal),))
    return without_entry(name, DepositOutcome.FAILED, str(refusal))


def without_entry(name: str, outcome: DepositOutcome, why: str) -> Deposited:
    return Deposited(source=name, outcome=outcome, notes=(why,))


def unkept_texts(results: Iterable[Deposited]) -> dict[str, Document]:
    """The ephemeral sources among the results, by snapshot id."""
    return {r.snapshot_id: r.unkept for r in results if r.snapshot_id and r.unkept}
