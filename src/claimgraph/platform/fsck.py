"""Auditing the blob store against the corpus. The database is never written."""

import asyncio
from collections.abc import Sequence
from dataclasses import asdict
from typing import Self

from pydantic import DirectoryPath, Field, model_validator

from claimgraph.domain.base import Model
from claimgraph.platform.context import Context
from claimgraph.store import clearing
from claimgraph.store.blobs import Blobs


class FsckRequest(Model):
    search: tuple[DirectoryPath, ...] = Field((), description="Other blob folders to look in.")
    re_home: bool = Field(False, description="Copy the blobs that are found there into the store.")
    dry_run: bool = Field(False, description="Only say what would be copied.")

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.re_home and not self.search:
            raise ValueError("re-homing needs a folder to search")
        return self


class AbsentBlob(Model):
    """A blob that a snapshot needs, and that is not intact in the store."""

    hash: str
    entry_id: str
    uri: str | None
    snapshot_id: str
    # Whether the entry stands retracted.
    retracted: bool
    # Whether the store has a file of that name, with other content.
    damaged: bool
    found_in: str | None


class FsckReport(Model):
    dry_run: bool
    # Four disjoint counts of blobs, as they were found.
    present: int
    found_elsewhere: int
    missing: int
    # Missing, but named by retracted sources only.
    missing_retracted: int
    re_homed: int
    absent: list[AbsentBlob]

    @property
    def succeeded(self) -> bool:
        return all(blob.retracted or (blob.found_in and self.re_homed) for blob in self.absent)


async def fsck(ctx: Context, request: FsckRequest) -> FsckReport:
    """Every blob is read and hashed, so a damaged one is neither counted nor copied."""
    uses = await clearing.blob_uses(ctx.graph)
    hashes = {use.hash for use in uses}
    on_file = {file.name for file in await asyncio.to_thread(ctx.blobs.files)}
    folders = [str(folder.resolve()) for folder in request.search]
    copying = request.re_home and not request.dry_run
    places: dict[str, str | None] = {}
    with ctx.reporter.progress("Checking", len(hashes)) as advance:
        for blob in hashes:
            if not await asyncio.to_thread(ctx.blobs.has, blob):
                places[blob] = await asyncio.to_thread(_recover, ctx, blob, folders, copying)
            advance(1)
    found = sum(place is not None for place in places.values())
    needed = {use.hash for use in uses if not use.retracted}
    missing = sum(place is None and blob in needed for blob, place in places.items())
    return FsckReport(
        dry_run=request.dry_run,
        present=len(hashes) - len(places),
        found_elsewhere=found,
        missing=missing,
        missing_retracted=len(places) - found - missing,
        re_homed=found if copying else 0,
        absent=[
            AbsentBlob(**asdict(use), damaged=use.hash in on_file, found_in=places[use.hash])
            for use in uses
            if use.hash in places
        ],
    )


def _recover(ctx: Context, blob: str, folders: Sequence[str], copying: bool) -> str | None:
    """The first folder that has the blob intact."""
    place = next((folder for folder in folders if Blobs(folder).has(blob)), None)
    if place and copying:
        ctx.blobs.put(Blobs(place).get(blob))
    return place
