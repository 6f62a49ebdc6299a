"""Finding and listing subjects."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated

from pydantic import Field, StringConstraints

from claimgraph.domain.base import Model
from claimgraph.domain.external_ids import external_key
from claimgraph.domain.limits import MAX_QUESTION_CHARS
from claimgraph.domain.names import name_key
from claimgraph.domain.paging import Page, PageRequest
from claimgraph.domain.records import CitedParticle, Particle, Subject, SubjectLink
from claimgraph.domain.status import Status
from claimgraph.platform import particles
from claimgraph.platform.listings import collect, read_page
from claimgraph.platform.references import CHOICES, id_prefix, the_one
from claimgraph.platform.views import Reading
from claimgraph.store import subjects

LISTING = "subjects"


class SubjectFilter(Model):
    search: Annotated[str, StringConstraints(max_length=MAX_QUESTION_CHARS)] | None = Field(
        None, description="Part of a name or alias. Case and accents do not matter."
    )
    phantoms_only: bool = Field(False, description="Only subjects that have no active claim.")


class CountedSubject(Subject):
    particle_count: int


class SubjectDetail(CountedSubject):
    particles: list[CitedParticle]


async def find_subject(reading: Reading, reference: str) -> Subject:
    """The subject with this id, `NAMESPACE:ID`, name or beginning of an id."""
    external = None
    with suppress(ValueError):
        external = external_key(reference)
    key = name_key(reference)
    ids = await subjects.find(reading, id_prefix(reference), external, key, CHOICES + 1)
    found = await subjects.by_id(reading, ids[: CHOICES + 1])
    return the_one(list(found.values()), "subject", reference, _describe)


async def subjects_of(
    reading: Reading, particle_ids: Iterable[str]
) -> dict[str, list[SubjectLink]]:
    return await subjects.of_particles(reading, particle_ids)


async def page_of_subjects(
    reading: Reading, which: SubjectFilter, request: PageRequest
) -> Page[Subject]:
    """In order of name, or of how well the name fits the search."""
    return await read_page(
        reading,
        LISTING,
        request,
        lambda pinned, after, limit: subjects.page(
            pinned, which.search, which.phantoms_only, after, limit
        ),
    )


async def count_subjects(reading: Reading, search: str | None) -> int:
    return await subjects.count(reading, search)


async def list_subjects(
    reading: Reading, which: SubjectFilter, limit: int | None
) -> tuple[list[CountedSubject], bool]:
    """Subjects with their numbers of active claims, and whether `limit` left any out."""
    found, more = await collect(lambda page: page_of_subjects(reading, which, page), limit)
    counts = await particles.counts_about(reading, (s.id for s in found), Status.ACTIVE)
    return [CountedSubject(**dict(s), particle_count=counts[s.id]) for s in found], more


async def show_subject(reading: Reading, reference: str, limit: int | None) -> SubjectDetail:
    """A subject with its newest active claims."""
    subject = await find_subject(reading, reference)

    async def read(request: PageRequest) -> Page[Particle]:
        pages = await particles.pages_about(reading, [subject.id], Status.ACTIVE, request)
        return pages[subject.id]

    claims, _ = await collect(read, limit)
    counts = await particles.counts_about(reading, [subject.id], Status.ACTIVE)
    return SubjectDetail(
        **dict(subject),
        particle_count=counts[subject.id],
        particles=await particles.cited(reading, claims),
    )


def _describe(subject: Subject) -> str:
    return "  ".join([subject.id, subject.canonical_name, *(x.key for x in subject.external_ids)])
