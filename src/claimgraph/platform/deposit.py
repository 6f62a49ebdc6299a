"""Deposit: putting sources into the corpus, to be extracted later."""

import asyncio
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from pydantic import computed_field

from claimgraph.documents.catalogues.parts import NoRecord
from claimgraph.documents.read import read_document
from claimgraph.domain.base import SHARED, Model
from claimgraph.domain.corpus import Held
from claimgraph.domain.errors import UnreadableSource
from claimgraph.domain.limits import MAX_SOURCE_BYTES
from claimgraph.domain.records import EventType
from claimgraph.platform.capture import DepositRequest, describe_capture
from claimgraph.platform.context import Context
from claimgraph.platform.folders import survey
from claimgraph.platform.placement import Capture, DepositOutcome, Placement, match
from claimgraph.platform.sources import Raw, Source, expand
from claimgraph.store import corpus, ledger
from claimgraph.store.blobs import hash_of

_BATCH = 100
_READERS = 4


class Deposited(Model):
    source: str
    outcome: DepositOutcome
    entry_id: str | None = None
    snapshot_id: str | None = None
    notes: tuple[str, ...] = ()


class DepositReport(Model):
    results: list[Deposited]
    disclosures: list[str]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def counts(self) -> dict[str, int]:
        found = Counter(result.outcome for result in self.results)
        return {outcome.value: found[outcome] for outcome in DepositOutcome}

    @property
    def succeeded(self) -> bool:
        """Whether nothing failed, and there was something to deposit."""
        return bool(self.entry_ids) and not self.counts[DepositOutcome.FAILED]

    @property
    def entry_ids(self) -> list[str]:
        return ledger.unique(result.entry_id for result in self.results if result.entry_id)


@dataclass(frozen=True, slots=True)
class _Captured:
    """A source that has been read: what to store, and what to tell the user about it."""

    name: str
    capture: Capture
    notes: tuple[str, ...]


async def deposit(ctx: Context, request: DepositRequest) -> DepositReport:
    """One result for each source. A source that cannot be read does not stop the others."""
    sources = await asyncio.to_thread(expand, request.sources, ctx.settings.home)
    if request.text is not None:
        read = [await _capture(ctx, request, "pasted text", Raw(request.text))]
    else:
        read = await _read_all(ctx, request, sources)
    folders = await survey(ctx, ledger.unique(source.folder for source in sources if source.folder))

    captured = {at: item for at, item in enumerate(read) if isinstance(item, _Captured)}
    known = await corpus.held(ctx.graph, _identities(c.capture for c in captured.values()), ())
    known_uris = {held.entry.uri for held in known}
    new = [at for at, item in captured.items() if item.capture.entry.uri not in known_uris]
    renamed = await folders.renamed(ctx, [captured[at].capture for at in new])
    for at, capture in zip(new, renamed, strict=True):
        labelled = capture if request.visibility else folders.labelled(capture)
        captured[at] = replace(captured[at], capture=labelled)

    # Edits first: a copy of a file's old content must not be matched to the entry that left it.
    order = [*sorted(captured.keys() - set(new)), *new]
    results = {at: item for at, item in enumerate(read) if isinstance(item, Deposited)}
    for start in range(0, len(order), _BATCH):
        batch = order[start : start + _BATCH]
        placed = await _commit(ctx, request, [captured[at] for at in batch])
        results |= zip(batch, placed, strict=True)

    found = {result.entry_id for result in results.values()}
    gone = [held.name for held in folders.gone if held.entry.id not in found]
    return DepositReport(
        results=[results[at] for at in range(len(read))],
        disclosures=[
            f"Files that are gone, whose claims still stand: {len(gone):,}, such as {gone[0]}."
        ]
        if gone
        else [],
    )


async def _read_all(
    ctx: Context, request: DepositRequest, sources: Sequence[Source]
) -> list[Deposited | _Captured]:
    slots = asyncio.Semaphore(_READERS)

    async def read(source: Source) -> Deposited | _Captured:
        async with slots:
            try:
                if source.skipped:
                    return _without_entry(source.name, DepositOutcome.SKIPPED, source.skipped)
                raw = await source.read(ctx.settings, ctx.web)
                return await _capture(ctx, request, source.name, raw)
            except UnreadableSource as error:
                is_stray = source.folder and isinstance(error, NoRecord)
                outcome = DepositOutcome.SKIPPED if is_stray else DepositOutcome.FAILED
                return _without_entry(source.name, outcome, str(error))
            finally:
                advance(1)

    with ctx.reporter.progress("Reading", len(sources)) as advance:
        return await asyncio.gather(*map(read, sources))


async def _capture(
    ctx: Context, request: DepositRequest, name: str, raw: Raw
) -> Deposited | _Captured:
    """Read the bytes as a document and store its blobs, unless there is nothing to store."""
    if len(raw.data) > MAX_SOURCE_BYTES:
        raise UnreadableSource(f"It is larger than the limit of {MAX_SOURCE_BYTES:,} bytes.")
    content_hash = hash_of(raw.data)
    held = await corpus.held(ctx.graph, raw.known_as, ()) if raw.uri else []
    known = match(held, raw.known_as, content_hash, request.visibility) if held else None
    if known and await _is_unchanged(ctx, request, known, content_hash):
        return _result(name, DepositOutcome.UNCHANGED, known, ())

    told = raw.source_type or request.source_type
    document = await asyncio.to_thread(
        read_document, raw.data, raw.file_name, raw.media_type, told, bool(raw.folder)
    )
    # An emptied note is still a new version: its claims must retire.
    if not (document.text.strip() or known):
        return _without_entry(name, DepositOutcome.SKIPPED, "It is empty.")
    await asyncio.to_thread(ctx.blobs.put, raw.data)
    text_hash = await asyncio.to_thread(ctx.blobs.put, document.text.encode())

    notes = document.warnings
    if request.date and not raw.file_time:
        notes += ("--date is for local files, so it was ignored.",)
    capture = describe_capture(request, ctx.actor, raw, document, content_hash, text_hash)
    return _Captured(name, capture, notes)


async def _is_unchanged(
    ctx: Context, request: DepositRequest, known: Held, content_hash: str
) -> bool:
    """Whether depositing again could not change a thing, so the source need not be parsed."""
    asked = (request.date, request.source_type, request.mutability, request.fetch_policy)
    blobs = {known.snapshot.content_hash, known.snapshot.text_hash or content_hash}
    return (
        known.snapshot.content_hash == content_hash
        and not (any(asked) or request.tags)
        and all([await asyncio.to_thread(ctx.blobs.has, blob) for blob in blobs])
    )


async def _commit(
    ctx: Context, request: DepositRequest, batch: Sequence[_Captured]
) -> list[Deposited]:
    captures = [item.capture for item in batch]

    async def work(write: ledger.Write) -> list[Deposited]:
        held = await corpus.held(
            write, _identities(captures), (c.snapshot.content_hash for c in captures)
        )
        placement = Placement(held, request.visibility)
        results = []
        for item in batch:
            outcome, placed = placement.place(item.capture)
            notes = (*item.notes, *_remarks(item.capture, outcome, placed, placement))
            results.append(_result(item.name, outcome, placed, notes))
        await corpus.save(
            write, placement.new_entries, placement.amended_entries, placement.new_snapshots
        )
        return results

    return await ledger.commit(ctx.graph, EventType.SOURCES_DEPOSITED, ctx.actor, work)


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


def _identities(captures: Iterable[Capture]) -> list[str]:
    return [identity for capture in captures for identity in capture.identities]


def _result(name: str, outcome: DepositOutcome, held: Held, notes: tuple[str, ...]) -> Deposited:
    return Deposited(
        source=name,
        outcome=outcome,
        entry_id=held.entry.id,
        snapshot_id=held.snapshot.id,
        notes=notes,
    )


def _without_entry(name: str, outcome: DepositOutcome, why: str) -> Deposited:
    return Deposited(source=name, outcome=outcome, notes=(why,))
