"""Reading the corpus."""

import asyncio
from contextlib import suppress

from claimgraph.domain.corpus import Held, Snapshot
from claimgraph.domain.errors import BlobUnavailable, NotFound
from claimgraph.domain.paging import Page, PageRequest
from claimgraph.domain.records import CorpusEntry
from claimgraph.domain.urls import without_login
from claimgraph.platform.context import Context
from claimgraph.platform.listings import collect, read_page
from claimgraph.platform.references import CHOICES, id_prefix, the_one
from claimgraph.platform.sources import Source
from claimgraph.platform.views import Reading
from claimgraph.store import corpus, ledger

LISTING = "corpus"


async def page_of_entries(
    reading: Reading, source_type: str | None, request: PageRequest
) -> Page[CorpusEntry]:
    """Newest first."""
    wanted = source_type and source_type.upper()
    return await read_page(
        reading,
        LISTING,
        request,
        lambda pinned, after, size: corpus.page(pinned, wanted, after, size),
    )


async def count_entries(reading: Reading, source_type: str | None) -> int:
    return await corpus.count(reading, source_type and source_type.upper())


async def list_entries(
    reading: Reading, source_type: str | None, limit: int | None
) -> tuple[list[CorpusEntry], bool]:
    """The newest entries, and whether `limit` left any out."""
    return await collect(lambda request: page_of_entries(reading, source_type, request), limit)


async def find_snapshot(reading: Reading, reference: str) -> Held:
    """The snapshot with this id, or the latest snapshot of the entry with this id."""
    prefix = id_prefix(reference)
    found = await corpus.find(reading, prefix, CHOICES + 1) if prefix else []
    return the_one(
        found, "corpus entry or snapshot", reference, lambda held: f"{held.entry.id}  {held.name}"
    )


async def find_entries(reading: Reading, reference: str, files: bool) -> list[Held]:
    """The entry with this id, or all at this address, which with `files` may be a path."""
    with suppress(NotFound):
        return [await find_snapshot(reading, reference)]
    addresses = [reference, without_login(reference)]
    if files:
        addresses.append(Source.at(reference).uri)
    for address in ledger.unique(addresses):
        if found := await corpus.at_address(reading, address):
            return found
    raise NotFound(
        f"No corpus entry has the id or the address {without_login(reference)[:200]!r}.",
        "`claimgraph corpus list` shows them.",
    )


async def read_source(
    ctx: Context, reading: Reading, reference: str, raw: bool
) -> tuple[Snapshot, bytes]:
    held = await find_snapshot(reading, reference)
    return held.snapshot, await content_of(ctx, held, raw)


async def content_of(ctx: Context, held: Held, raw: bool = False) -> bytes:
    """The text that extractors read, as UTF-8, or with `raw` the bytes as they were deposited."""
    snapshot = held.snapshot
    if held.entry.is_ephemeral:
        raise BlobUnavailable(
            f"Entry {held.entry.id[:8]} is EPHEMERAL, so its content was not kept.",
            "Add the source again to extract it.",
        )
    if snapshot.text_hash is None:
        return (snapshot.excerpt or "").encode()
    wanted = snapshot.content_hash if raw else snapshot.text_hash
    return await asyncio.to_thread(ctx.blobs.get, wanted)
