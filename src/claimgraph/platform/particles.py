"""Finding, listing and retracting particles."""

import asyncio
from collections.abc import Iterable, Sequence

from pydantic import Field

from claimgraph.domain.base import Model, ShortText
from claimgraph.domain.claims import Text
from claimgraph.domain.errors import NotAllowed
from claimgraph.domain.paging import Page, PageRequest
from claimgraph.domain.records import CitedParticle, EventType, Particle, Provenance
from claimgraph.domain.status import RETIRES_FROM, Status, StatusReason
from claimgraph.platform.context import Context
from claimgraph.platform.listings import read_page, resume, to_page
from claimgraph.platform.references import CHOICES, id_prefix, the_one
from claimgraph.platform.settling import commit_settled
from claimgraph.platform.views import Reading, open_view
from claimgraph.store import particles, retiring, subjects

LISTING = "particles"


async def find_particle(reading: Reading, reference: str) -> Particle:
    """The particle with this id, or with the only id that begins so."""
    prefix = id_prefix(reference)
    ids = await particles.find(reading, prefix, CHOICES + 1) if prefix else []
    found = list((await particles.by_id(reading, ids)).values())
    return the_one(found, "particle", reference, lambda p: f"{p.id}  {p.content[:80]}")


async def find_claim(reading: Reading, reference: str) -> Particle:
    """As `find_particle`, for an operation that makes no sense on the record of a conflict."""
    particle = await find_particle(reading, reference)
    if particle.particle_type == "CONFLICT":
        raise NotAllowed(
            f"{particle.id} is a conflict, not a claim.",
            f"See `claimgraph review {particle.id[:8]}`.",
        )
    return particle


async def particles_by_id(reading: Reading, ids: Iterable[str]) -> dict[str, Particle]:
    return await particles.by_id(reading, ids)


async def provenance_of(reading: Reading, ids: Iterable[str]) -> dict[str, list[Provenance]]:
    return await particles.provenance(reading, ids)


async def cited(reading: Reading, found: Sequence[Particle]) -> list[CitedParticle]:
    """The particles, each with its subjects and its evidence."""
    ids = [particle.id for particle in found]
    links, evidence = await asyncio.gather(
        subjects.of_particles(reading, ids), particles.provenance(reading, ids)
    )
    return [
        CitedParticle(
            **dict(particle),
            subjects=[link.subject for link in links.get(particle.id, ())],
            provenance=evidence.get(particle.id, []),
        )
        for particle in found
    ]


async def page_of_particles(
    reading: Reading, status: Status | None, request: PageRequest
) -> Page[Particle]:
    """Newest first."""
    return await read_page(
        reading,
        LISTING,
        request,
        lambda pinned, after, limit: particles.page(pinned, status, after, limit),
    )


async def count_particles(reading: Reading, status: Status | None) -> int:
    return await particles.count(reading, status)


async def pages_about(
    reading: Reading, subject_ids: Iterable[str], status: Status | None, request: PageRequest
) -> dict[str, Page[Particle]]:
    """The same page of each subject's particles, newest first."""
    pinned, cursor = resume(reading, LISTING, request)
    found = await particles.pages_about(pinned, subject_ids, status, cursor, request.first + 1)
    return {id_: to_page(pinned, LISTING, request, rows) for id_, rows in found.items()}


async def counts_about(
    reading: Reading, subject_ids: Iterable[str], status: Status | None
) -> dict[str, int]:
    return await particles.counts_about(reading, subject_ids, status)


class RetractRequest(Model):
    id: ShortText = Field(description="The particle's id, or a unique beginning of it.")
    reason: Text = Field(description="Why, for the event log.")


async def retract(ctx: Context, request: RetractRequest) -> Particle:
    """Stop believing a particle, and the inferences that rest on it. A repeat changes nothing."""
    particle = await find_claim(await open_view(ctx), request.id)
    if particle.status not in (Status.RETRACTED, *RETIRES_FROM[Status.RETRACTED]):
        raise NotAllowed(f"Particle {particle.id} is {particle.status}, which is final.")
    await commit_settled(
        ctx,
        EventType.PARTICLE_RETRACTED,
        lambda write: retiring.retire(
            write, [particle.id], Status.RETRACTED, StatusReason.EXPLICIT_RETRACTION
        ),
        request.reason,
    )
    return await find_particle(await open_view(ctx), particle.id)
