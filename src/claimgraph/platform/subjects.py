"""Finding and listing subjects."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated

from pydantic import Field, StringConstraints

from claimgraph.domain.base import Model
from claimgraph.domain.external_ids import external_key, handle_of
from claimgraph.domain.limits import MAX_QUESTION_CHARS
from claimgraph.domain.names import name_key
from claimgraph.domain.paging import Page, PageRequest
from claimgraph.domain.records import CitedParticle, Dossier, Particle, Subject, SubjectLink
from claimgraph.domain.status import Status
from claimgraph.platform import particles
from claimgraph.platform.listings import collect, read_page
from claimgraph.platform.references import CHOICES, id_prefix, the_one
from claimgraph.platform.views import Reading
from claimgraph.store import subjects

LISTING = "subjects"
_SHORTEST_PREFIX = 6
_QUOTED_CHARS = 120


class SubjectFilter(Model):
    search: Annotated[str, StringConstraints(max_length=MAX_QUESTION_CHARS)] | None = Field(
        None, description="Part of a name or alias. Case and accents do not matter."
    )
    phantoms_only: bool = Field(False, description="Only subjects that have no active claim.")


class CountedSubject(Subject):
    particle_count: int


class ListedSubject(CountedSubject):
    # What tells it from its namesakes.
    distinction: str


class SubjectDetail(ListedSubject, Dossier):
    particles: list[CitedParticle]


def read_reference(text: str) -> subjects.Reference:
    external = None
    with suppress(ValueError):
        external = external_key(text)
    prefix = id_prefix(text)
    # A short unknown name such as "DB" or "42" must not find whichever id begins so.
    return subjects.Reference(
        prefix if prefix and len(prefix) >= _SHORTEST_PREFIX else None,
        external,
        name_key((external and handle_of(external)) or text),
    )


async def find_subject(reading: Reading, reference: str) -> Subject:
    """The subject with this id, `NAMESPACE:ID`, name or beginning of an id."""
    ids = await subjects.find(reading, read_reference(reference), CHOICES + 1)
    found = list((await subjects.by_id(reading, ids[: CHOICES + 1])).values())
    told = await distinctions(reading, found) if len(found) > 1 else {}
    return the_one(
        found, "subject", reference, lambda s: f"{s.id}  {s.canonical_name}: {told[s.id]}"
    )


async def dossiers_of(reading: Reading, ids: Iterable[str]) -> dict[str, Dossier]:
    return await subjects.dossiers(reading, ids)


async def distinctions(reading: Reading, found: Iterable[Subject]) -> dict[str, str]:
    """For each subject a line that tells it from its namesakes: what it is, or else a claim."""
    found = list(found)
    undescribed = (subject.id for subject in found if not subject.description)
    claims = await subjects.samples(reading, undescribed, 1)

    def line(subject: Subject) -> str:
        quoted = [
            f"“{claim[:_QUOTED_CHARS]}{'…' * (len(claim) > _QUOTED_CHARS)}”"
            for claim in claims.get(subject.id, ())
        ]
        keys = [external.key for external in subject.external_ids]
        parts = [subject.description, subject.subject_class, *keys, *quoted]
        return " · ".join(filter(None, parts)) or "no claims"

    return {subject.id: line(subject) for subject in found}


async def distinctions_by_id(reading: Reading, ids: Iterable[str]) -> dict[str, str]:
    return await distinctions(reading, (await subjects.by_id(reading, ids)).values())


async def listed(reading: Reading, found: Iterable[Subject]) -> list[ListedSubject]:
    """The subjects with their numbers of active claims, and what tells each apart."""
    found = list(found)
    counts = await particles.counts_about(reading, (s.id for s in found), Status.ACTIVE)
    told = await distinctions(reading, found)
    return [
        ListedSubject(**dict(s), particle_count=counts[s.id], distinction=told[s.id]) for s in found
    ]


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
) -> tuple[list[ListedSubject], bool]:
    """The subjects, and whether `limit` left any out."""
    found, more = await collect(lambda page: page_of_subjects(reading, which, page), limit)
    return await listed(reading, found), more


async def show_subject(reading: Reading, reference: str, limit: int | None) -> SubjectDetail:
    """A subject with its newest active claims."""
    subject = await find_subject(reading, reference)

    async def read(request: PageRequest) -> Page[Particle]:
        pages = await particles.pages_about(reading, [subject.id], Status.ACTIVE, request)
        return pages[subject.id]

    claims, _ = await collect(read, limit)
    (summary,) = await listed(reading, [subject])
    dossier = (await subjects.dossiers(reading, [subject.id]))[subject.id]
    cited = await particles.cited(reading, claims)
    return SubjectDetail(**dict(summary), **dict(dossier), particles=cited)
