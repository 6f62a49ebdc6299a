"""Pruning: closing the subjects that no claim is about, and destroying what nothing refers to."""

import asyncio
from datetime import timedelta
from functools import partial

from pydantic import Field

from claimgraph.domain import regrouping
from claimgraph.domain.base import Model
from claimgraph.domain.records import EventType
from claimgraph.platform.changes import Step, commit_steps
from claimgraph.platform.context import Context
from claimgraph.platform.views import open_view
from claimgraph.store import clearing, ledger
from claimgraph.store.blobs import StoredFile

_SUBJECTS_PER_COMMIT = 1_000


class PruneRequest(Model):
    min_age_hours: float = Field(
        24,
        ge=0,
        le=1e6,
        description="Keep younger blobs: a deposit stores its blobs before it refers to them.",
    )
    own_blobs: bool = Field(
        False, description="No other store uses this blob store, though the settings allow for one."
    )
    dry_run: bool = Field(False, description="Count, and change nothing.")


class PruneReport(Model):
    dry_run: bool
    # Closed, so that as-of reads still see them.
    subjects: int
    # Destroyed: nodes with no edge at all, and files that no snapshot names.
    nodes: int
    blobs: int
    blob_bytes: int
    disclosures: list[str]

    @property
    def is_clean(self) -> bool:
        return not (self.subjects or self.nodes or self.blobs)


async def prune_orphans(ctx: Context, request: PruneRequest) -> PruneReport:
    subjects = await clearing.unlinked_subjects(await open_view(ctx))
    closed = len(subjects) if request.dry_run else await _close(ctx, subjects)
    nodes = await ledger.commit(
        ctx.graph,
        EventType.ORPHANS_PRUNED,
        ctx.actor,
        lambda write: clearing.loose_nodes(write, destroy=not request.dry_run),
    )
    blobs, disclosures = await _prune_blobs(ctx, request)
    return PruneReport(
        dry_run=request.dry_run,
        subjects=closed,
        nodes=nodes,
        blobs=len(blobs),
        blob_bytes=sum(blob.size for blob in blobs),
        disclosures=disclosures,
    )


async def _close(ctx: Context, subject_ids: list[str]) -> int:
    for start in range(0, len(subject_ids), _SUBJECTS_PER_COMMIT):
        batch = subject_ids[start : start + _SUBJECTS_PER_COMMIT]
        step = Step(partial(regrouping.sweep, subject_ids=batch), batch, with_claims=True)
        await commit_steps(ctx, EventType.ORPHANS_PRUNED, [step])
    return len(subject_ids)


async def _prune_blobs(ctx: Context, request: PruneRequest) -> tuple[list[StoredFile], list[str]]:
    files = await asyncio.to_thread(ctx.blobs.files)
    used = {use.hash for use in await clearing.blob_uses(ctx.graph)}
    unused = [file for file in files if file.name not in used]
    if unused and _may_be_shared(ctx) and not request.own_blobs:
        return [], [
            f"Unused blobs that were kept, as another store may use them: {len(unused):,}. "
            "If none does, pass --own-blobs."
        ]

    def take(file: StoredFile) -> bool:
        # Its age is read last: a deposit that has begun to await it since has renewed it.
        is_old = ctx.blobs.age(file.name) >= timedelta(hours=request.min_age_hours)
        if is_old and not request.dry_run:
            ctx.blobs.remove(file.name)
        return is_old

    taken = [file for file in unused if await asyncio.to_thread(take, file)]
    young = len(unused) - len(taken)
    note = f"Unused blobs that were kept, as a deposit may be about to refer to them: {young:,}."
    return taken, [note] if young else []


def _may_be_shared(ctx: Context) -> bool:
    """A home has one folder of blobs, for its managed server and for any other."""
    settings = ctx.settings
    has_both = settings.neo4j_uri and (settings.store_folder / "neo4j").exists()
    return bool(settings.blob_url or has_both)
