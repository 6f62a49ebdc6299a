"""The sources of direct assertions, which live in the graph and have no blob."""

from collections.abc import Sequence
from datetime import datetime
from uuid import uuid4

from claimgraph.domain.assertions import SourceInput
from claimgraph.domain.corpus import (
    DateBasis,
    Entry,
    ExtractionStatus,
    FetchPolicy,
    Mutability,
    Snapshot,
    entry_key,
)
from claimgraph.domain.filing import Citation
from claimgraph.store import corpus, retraction
from claimgraph.store.blobs import hash_of
from claimgraph.store.ledger import Write, unique
from claimgraph.store.values import from_neo4j


async def cite(
    write: Write, actor: str, sources: Sequence[tuple[SourceInput | None, str]]
) -> list[Citation | None]:
    """A citation of each source under its label, adding the entries that are new.

    An entry is keyed by actor, URI and excerpt, so assertions that share a URI never retire each
    other. It has one snapshot for each publication date that it is given.
    """
    keys = _keys(actor, sources)
    entry_ids: dict[str, str] = {}
    snapshot_ids: dict[tuple[str, datetime | None], str] = {}
    for key, date, entry_id, snapshot_id in await write.run("corpus/excerpts", keys=unique(keys)):
        entry_ids[key], snapshot_ids[key, from_neo4j(date)] = entry_id, snapshot_id

    entries, snapshots = [], []
    citations: list[Citation | None] = []
    for key, (source, label) in zip(keys, sources, strict=True):
        if not (key and source):
            citations.append(None)
            continue
        if key not in entry_ids:
            entries.append(_entry(key, source, label, actor))
            entry_ids[key] = entries[-1].id
        version = (key, source.published_at)
        if version not in snapshot_ids:
            snapshots.append(_snapshot(entry_ids[key], source, actor))
            snapshot_ids[version] = snapshots[-1].id
        span = (0, len(source.excerpt)) if source.excerpt else (None, None)
        citations.append(Citation(entry_ids[key], snapshot_ids[version], source.excerpt, *span))
    await corpus.add(write, entries, snapshots)
    return citations


async def retracted(
    write: Write, actor: str, sources: Sequence[tuple[SourceInput | None, str]]
) -> list[bool]:
    """For each source, whether its entry stands retracted."""
    keys = _keys(actor, sources)
    found = await retraction.retracted_among(write, unique(filter(None, keys)))
    return [key in found for key in keys]


def _keys(actor: str, sources: Sequence[tuple[SourceInput | None, str]]) -> list[str | None]:
    return [
        entry_key((actor, source.uri, source.excerpt), label) if source else None
        for source, label in sources
    ]


def _entry(key: str, source: SourceInput, label: str, actor: str) -> Entry:
    return Entry(
        id=str(uuid4()),
        key=key,
        uri=source.uri,
        source_type="CONVERSATION",
        mutability=Mutability.STABLE,
        fetch_policy=FetchPolicy.NEVER,
        visibility=label,
        deposited_by=actor,
    )


def _snapshot(entry_id: str, source: SourceInput, actor: str) -> Snapshot:
    data = (source.excerpt or "").encode()
    return Snapshot(
        id=str(uuid4()),
        entry_id=entry_id,
        content_hash=hash_of(data),
        size=len(data),
        extraction_status=ExtractionStatus.COMPLETE,
        excerpt=source.excerpt,
        content_published_at=source.published_at,
        published_basis=DateBasis.GIVEN if source.published_at else None,
        author_id=actor,
    )
