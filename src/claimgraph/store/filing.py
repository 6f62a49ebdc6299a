"""Putting claims into the graph: the one path that extraction and assertion share."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any
from uuid import uuid4

from claimgraph.domain.claims import Modality, Polarity, Scope, Uncertainty, content_key
from claimgraph.domain.embedding import EmbeddingProfile, require_same_space
from claimgraph.domain.filing import (
    SCHEMA_VERSION,
    Filed,
    Filing,
    Identity,
    Outcome,
    Twin,
    replayed_by,
    twin_of,
)
from claimgraph.domain.links import Link, LinkKind
from claimgraph.domain.records import Kind
from claimgraph.domain.status import Status, StatusReason
from claimgraph.domain.terms import claim_terms
from claimgraph.domain.times import BEGINNING, END
from claimgraph.store.ledger import Write, unique
from claimgraph.store.links import open_links
from claimgraph.store.resolving import resolve_mentions
from claimgraph.store.values import from_neo4j, present, to_vector

# By place in the batch, a filing and the id of the particle that holds its claim.
_Placed = dict[int, tuple[Filing, str]]
# With its confidence, what makes evidence from one snapshot another piece of evidence.
_TELLING = ("chunk_hash", "extractor", "model", "author_id")


async def file_claims(
    write: Write, filings: Sequence[Filing], profile: EmbeddingProfile, actor: str
) -> list[Filed]:
    """Store each claim, or fold it into the particle that already says it. Keeps their order."""
    if not filings:
        return []
    require_same_space(write.head.profile, profile)
    twins = await _twins(write, filings)
    identities = [filing.identity() for filing in filings]
    replays = [replayed_by(f, twins[same]) for f, same in zip(filings, identities, strict=True)]
    fresh = [filing for filing, replay in zip(filings, replays, strict=True) if not replay]
    mentions = iter(await resolve_mentions(write, fresh, actor))

    targets: list[Twin] = []
    new_rows: dict[int, dict[str, Any]] = {}
    links = []
    for place, (filing, identity, twin) in enumerate(
        zip(filings, identities, replays, strict=True)
    ):
        about = {} if twin else next(mentions)
        wordings = {id_: each.text for id_, each in about.items()}
        twin = twin or twin_of(filing, wordings, twins[identity])
        if twin is None:
            twin = Twin(str(uuid4()), identity, False, {}, {filing.entry_id: set()})
            twins[identity].append(twin)
            new_rows[place] = _particle_row(twin, filing)
            write.set_status(twin.id, filing.label, Status.ACTIVE)
        for subject_id, mention in about.items():
            if subject_id not in twin.mentions and not twin.retracted:
                use = {"mention": mention.text, "role": mention.role, "place": len(twin.mentions)}
                links.append(Link.of(LinkKind.ABOUT, subject_id, twin.id, **use))
                twin.mentions[subject_id] = mention.text
        targets.append(twin)

    live = {
        place: (filings[place], twin.id) for place, twin in enumerate(targets) if not twin.retracted
    }
    await _create(write, new_rows, live)
    await open_links(write, links)
    changed = await _cite(write, live, first=set(new_rows))
    changed |= await _annotate(write, {at: live[at] for at in live if at not in new_rows})

    results = []
    for place, twin in enumerate(targets):
        outcome = Outcome.FOLDED if place in changed else Outcome.UNCHANGED
        results.append(
            Filed(twin.id, Outcome.STORED if place in new_rows else outcome, twin.retracted)
        )
        if results[-1].outcome is not Outcome.UNCHANGED:
            write.counts[results[-1].outcome.value] += 1
            write.touch(Kind.PARTICLE, twin.id, twin.identity.label)
    return results


async def still_active(write: Write, ids: Sequence[str]) -> set[str]:
    return set(await write.run("particles/active", ids=ids)) if ids else set()


async def _twins(write: Write, filings: Sequence[Filing]) -> dict[Identity, list[Twin]]:
    rows = await write.run(
        "particles/twins",
        content_keys=unique(content_key(filing.claim.content) for filing in filings),
        entry_ids=unique(filing.entry_id for filing in filings if filing.entry_id),
    )
    twins: dict[Identity, list[Twin]] = defaultdict(list)
    for row in rows:
        identity = Identity(
            row["content_key"],
            row["visibility"],
            frozenset(row["premise_ids"]),
            Modality(row["assertion_modality"]),
            Polarity(row["polarity"]),
            Scope(row["scope"]),
            Uncertainty(row["uncertainty_nature"]),
            from_neo4j(row["valid_from"]),
            from_neo4j(row["valid_until"]),
            row["properties"],
        )
        quarantined = row["status_reason"] == StatusReason.CONFLICT_PENDING
        twins[identity].append(
            Twin(
                row["id"],
                identity,
                row["status"] != Status.ACTIVE and not quarantined,
                dict(row["mentions"]),
                {entry_id: set(keys) for entry_id, keys in row["entries"]},
                row["retracted_chunks"],
                quarantined,
                overruled=row["status"] == Status.PROVENANCE_STALE and not quarantined,
            )
        )
    return twins


def _particle_row(twin: Twin, filing: Filing) -> dict[str, Any]:
    claim, citation = filing.claim, filing.citation
    fields = {
        "id": twin.id,
        "content": claim.content,
        "content_key": twin.identity.content_key,
        "terms": claim_terms(claim.content),
        "confidence": claim.confidence,
        "calibration_source": "EXTRACTOR_DIRECT" if filing.is_extracted else "AGENT_ASSERTED",
        "visibility": filing.label,
        "context_fingerprint": filing.fingerprint,
        "asserted_by": filing.asserted_by,
        "assertion_modality": claim.modality,
        "polarity": claim.polarity,
        "scope": claim.scope,
        "uncertainty_nature": claim.uncertainty,
        "searchable": claim.searchable,
        "valid_from": claim.valid_from,
        "valid_until": claim.valid_until,
        "tags": tuple(unique(claim.tags)),
        "properties": twin.identity.properties,
        "extractor": citation and citation.extractor,
        "extractor_version": citation and citation.extractor_version,
        "provider_model": citation and citation.model,
        **dict(claim.triple or {}),
    }
    return {"fields": present(fields), "vector": to_vector(filing.vector)}


async def _create(write: Write, rows: dict[int, dict[str, Any]], placed: _Placed) -> None:
    if rows:
        await write.run(
            "particles/create",
            rows=list(rows.values()),
            schema_version=SCHEMA_VERSION,
            beginning=BEGINNING,
            end=END,
        )
    created = (placed[place] for place in rows)
    if pairs := [(id_, premise) for filing, id_ in created for premise in filing.premise_ids]:
        await write.run("particles/derive", pairs=pairs)


async def _cite(write: Write, placed: _Placed, first: set[int]) -> set[int]:
    """Add each filing's evidence. Returns the places of those whose evidence was new."""
    rows: dict[tuple[object, ...], dict[str, Any]] = {}
    for place, (filing, particle_id) in placed.items():
        if not (citation := filing.citation):
            continue
        fields = {
            "quote": citation.quote,
            "start": citation.start,
            "end": citation.end,
            "chunk_hash": citation.chunk_hash,
            "extractor": citation.extractor,
            "extractor_version": citation.extractor_version,
            "model": citation.model,
            "author_id": citation.author_id,
            "published_at": citation.published_at,
            "confidence": filing.claim.confidence,
            "asserted_by": filing.asserted_by,
            "subjects_key": filing.subjects_key,
        }
        rows.setdefault(
            (
                particle_id,
                citation.snapshot_id,
                filing.claim.confidence,
                *map(fields.get, _TELLING),
            ),
            {
                "place": place,
                "first": place in first,
                "particle_id": particle_id,
                "snapshot_id": citation.snapshot_id,
                "fields": present(fields),
            },
        )
    (places,) = await write.run("particles/cite", rows=list(rows.values()), telling=_TELLING)
    return set(places)


async def _annotate(write: Write, repeats: _Placed) -> set[int]:
    """Keep the tags and triples that repeats bring. Returns the places of those that added any."""
    rows = [
        {
            "place": place,
            "id": particle_id,
            "tags": unique(claim.tags),
            "triple": claim.triple and present(dict(claim.triple)),
        }
        for place, (filing, particle_id) in repeats.items()
        if (claim := filing.claim).tags or claim.triple
    ]
    return set(await write.run("particles/annotate", rows=rows)) if rows else set()


async def inherit_subjects(write: Write, new_id: str, old_id: str) -> None:
    """File a particle that this write has made under the subjects of another."""
    await write.run("particles/inherit_subjects", new_id=new_id, old_id=old_id)
