"""Subjects, particles and their evidence.

A type with no resolver of its own is served straight from the domain's record.
"""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Self, cast

import strawberry
from strawberry.scalars import JSON

from claimgraph.api.graphql.connections import After, Connection, First, page_request
from claimgraph.api.graphql.evidence import Explanation, Fate, Provenance
from claimgraph.api.graphql.fields import about, resolved
from claimgraph.api.graphql.loaders import Loaders
from claimgraph.domain import records
from claimgraph.domain.claims import Modality, Polarity, Role, Scope, Uncertainty
from claimgraph.domain.disputes import Standing
from claimgraph.domain.paging import Page
from claimgraph.domain.records import LookupOutcome
from claimgraph.domain.status import Status, StatusReason
from claimgraph.platform import disputes, groups, history, particles, subjects
from claimgraph.platform.relations import relations_of

if TYPE_CHECKING:
    from claimgraph.api.graphql.relation_types import Relation

StatusFilter = Annotated[
    Status | None, strawberry.argument(description="Only particles with this status; null for all.")
]


@strawberry.type(description="A subject's id in an outside catalogue.")
class ExternalId:
    key: str = about("NAMESPACE:ID, such as wikidata:Q90.")
    namespace: str = about("The catalogue.")
    uri: str | None = about("The address that the catalogue gives the id.")
    confidence: float = about("How sure the link is, from 0 to 1.")
    confirmed: bool = about("Whether a curator has confirmed it.")
    pinned_by: str = about("Who made the pin.")
    pinned_at: datetime = about("When.")
    why: str = about("On what grounds.")
    resolver: str | None = about("The resolver and its version, if a look-up chose it.")


@strawberry.type(description="An id that a subject might have, kept for a curator.")
class Candidate:
    key: str = about("NAMESPACE:ID.")
    label: str | None = about("The catalogue's name for it, where that may be kept.")
    description: str | None = about("What the catalogue says it is.")
    confidence: float = about("The chance that it is right, from 0 to 1.")


@strawberry.type(description="The latest search for a subject's name in one catalogue.")
class Lookup:
    authority: str = about("The catalogue.")
    outcome: LookupOutcome = about("What came of it.")
    why: str = about("The evidence, or the cause of the failure.")
    resolver: str = about("The resolver and its version.")
    actor: str = about("Who ran it.")
    at: datetime = about("When.")


@strawberry.type(description="A subject that has been merged into another.")
class MergedSubject:
    id: strawberry.ID = about("Its id, which `unmergeSubject` takes.")
    name: str = about("The name that it went by.")


@strawberry.type(description="All else that is recorded of who a subject is.")
class Dossier:
    broader_ids: list[str] = about("Wider things that it falls under.")
    ruled_out_ids: list[str] = about("Ids that a curator has unlinked.")
    candidates: list[Candidate] = about("Ids that it might have, likeliest first.")
    lookups: list[Lookup] = about("The searches that have been made for it.")
    merged: list[MergedSubject] = about("The subjects that have been merged into it.")


@strawberry.type(description="A claim as predicate and object.")
class Triple:
    predicate: str = about("The relation or property.")
    object_text: str = about("The object, as text.")
    object_number: float | None = about("The object as a number.")
    object_unit: str | None = about("That number's unit.")
    object_date: datetime | None = about("The object as a date.")


@strawberry.type(description="Why a particle is in dispute.")
class Contested:
    bases: list[str] = about(
        "`stance`: someone disputes it. `divergence`: policies differ on it by 0.2 or more. "
        "`inconsistency`: it is in an open conflict."
    )
    rivals: list["Particle"] = about("The claims that it conflicts with, quarantined ones too.")
    conflict_id: strawberry.ID | None = about("That conflict.")
    caveat: str | None = about("What must be shown with the badge.")


@strawberry.type(description="A claim's confidence under one policy alone.")
class PolicyReading:
    policy: str = about("`local`, or `lens` and its name.")
    confidence: float = about("That of the claim and its equivalents together.")


@strawberry.type(description="How far the store's own rules and each lens differ on a claim.")
class Contestedness:
    spread: float = about("The highest reading less the lowest.")
    readings: list[PolicyReading] = about("One for each policy.")


@strawberry.type(description="A position that someone takes on a claim.")
class Stance:
    position: str = about("ENDORSES or DISPUTES.")
    holder: str | None = about("Who takes it: a name on record, which nothing verifies.")
    magnitude: float | None = about("How strongly, from 0 to 1.")
    particle: "Particle" = about("The claim that records it, with its source and confidence.")


@strawberry.type(description="A subject as one particle refers to it.")
class Mention:
    text: str = about("The wording that the claim uses.")
    role: Role = about("The part that the subject plays.")
    subject: "Subject" = about("The subject.")


@strawberry.type(description="One claim. Its content and confidence never change.")
class Particle:
    loaders: strawberry.Private[Loaders]
    premise_ids: strawberry.Private[list[str]]
    needs_source: strawberry.Private[bool]

    id: strawberry.ID = about("The particle's id.")
    content: str = about("The claim.")
    status: Status = about("Where it stands in this view.")
    status_reason: StatusReason | None = about("Why it is not ACTIVE.")
    particle_type: str = about("CLAIM, or CONFLICT for the record of one.")
    visibility: str = about("Who may see it.")
    confidence: float = about("The confidence stated when it was first recorded.")
    effective_confidence: float = about("The best that a live source is worth, after trust.")
    calibration_source: str = about("How `confidence` was arrived at.")
    uncertainty_nature: Uncertainty = about("Whether more evidence could settle it.")
    assertion_modality: Modality = about("Whether it can be true or false.")
    polarity: Polarity = about("Whether its source stands behind it.")
    scope: Scope = about("Whether it is about the world or about its document.")
    asserted_by: str = about("The extractor or actor that first recorded it.")
    asserted_at: datetime = about("When it was first recorded.")
    retired_at: datetime | None = about("When it ceased to be believed.")
    valid_from: datetime | None = about("When it began to hold in the world.")
    valid_until: datetime | None = about("When it ceases to hold.")
    triple: Triple | None = about("The claim as predicate and object, where it has that form.")
    tags: list[str] = about("Free labels.")
    properties: JSON | None = about("Structured data given with the claim.")
    conflicts_checked: bool = about("If false, a null `contested` does not mean agreement.")
    schema_version: str = about("The version of the standard's schema that it follows.")
    extractor: str | None = about("What first extracted it. Null for a direct assertion.")
    context_fingerprint: str | None = about("A digest of all that was believed when it was made.")

    @classmethod
    def of(cls, record: records.Particle, loaders: Loaders) -> Self:
        return cls(loaders=loaders, needs_source=record.needs_source, **vars(record))

    @resolved("What it is about.")
    async def subjects(self) -> list["Subject"]:
        links = await self.loaders.load(subjects.subjects_of, self.id) or ()
        return [Subject.of(link.subject, self.loaders) for link in links]

    @resolved("What it is about, with the wording and role of each.")
    async def mentions(self) -> list[Mention]:
        return [
            Mention(
                text=link.mention, role=link.role, subject=Subject.of(link.subject, self.loaders)
            )
            for link in await self.loaders.load(subjects.subjects_of, self.id) or ()
        ]

    @resolved("Its live evidence, or if it has none, what it lost last.")
    async def provenance(self) -> list[Provenance]:
        evidence = await self.loaders.load(particles.provenance_of, self.id)
        return cast(list[Provenance], evidence or [])

    @resolved("The particles that it is inferred from, if it is an inference.")
    async def premises(self) -> list["Particle"]:
        return await load_particles(self.premise_ids, self.loaders)

    @resolved("Null unless it is in dispute. See also `conflictsChecked`.")
    async def contested(self) -> Contested | None:
        if not (badge := (await _standing(self)).contested):
            return None
        return Contested(
            bases=list(badge.bases),
            rivals=await load_particles(badge.rival_ids, self.loaders.without_floor),
            conflict_id=cast(strawberry.ID | None, badge.conflict_id),
            caveat=badge.caveat,
        )

    @resolved("Null without a lens in view, when there is nothing to measure.")
    async def contestedness(self) -> Contestedness | None:
        if not (measured := (await _standing(self)).contestedness):
            return None
        readings = [PolicyReading(policy=p, confidence=c) for p, c in measured.readings.items()]
        return Contestedness(spread=measured.spread, readings=readings)

    @resolved("Who endorses and disputes it or its equivalents. They do not change its confidence.")
    async def stances(self) -> list[Stance]:
        found = (await _standing(self)).stances
        records = await load_particles([each.particle_id for each in found], self.loaders)
        by_id = {str(particle.id): particle for particle in records}
        return [
            Stance(**each.model_dump(exclude={"particle_id"}), particle=by_id[each.particle_id])
            for each in found
            if each.particle_id in by_id
        ]

    @resolved("The other believed claims of its co-evidential group.")
    async def equivalents(self) -> list["Particle"]:
        return await load_particles((await _standing(self)).equivalent_ids, self.loaders)

    @resolved("Its direct relations to other particles.")
    async def relations(
        self,
    ) -> list[Annotated["Relation", strawberry.lazy("claimgraph.api.graphql.relation_types")]]:
        from claimgraph.api.graphql.relation_types import Relation

        found = await self.loaders.load(relations_of, self.id) or ()
        return [Relation.of(each, self.loaders) for each in found]

    @resolved("How its effective confidence is made up, with the rule behind each factor.")
    async def explanation(self) -> Explanation:
        return cast(Explanation, await self.loaders.load(groups.explanations_of, self.id))

    @resolved("Its retirement and what replaced it, even if that is later than the view.")
    async def fate(self) -> Fate | None:
        return cast(Fate | None, await self.loaders.load(history.fates_of, self.id))

    @resolved(
        "Whether the store holds no text against which to check it. Never so of an inference."
    )
    async def unverified(self) -> bool:
        return self.needs_source and bool(await self.loaders.load(self.loaders.unverified, self.id))


async def _standing(particle: Particle) -> Standing:
    return cast(Standing, await particle.loaders.load(disputes.standings_of, particle.id))


async def load_particles(ids: list[str], loaders: Loaders) -> list[Particle]:
    """Those that are in view, in the order given."""
    loading = [loaders.load(particles.particles_by_id, particle_id) for particle_id in ids]
    return [Particle.of(record, loaders) for each in loading if (record := await each)]


@strawberry.type(description="A thing that claims are about.")
class Subject:
    loaders: strawberry.Private[Loaders]

    id: strawberry.ID = about("The subject's id.")
    canonical_name: str = about("The name that it goes by.")
    aliases: list[str] = about("Its other names and spellings.")
    description: str | None = about("What a catalogue says it is.")
    subject_class: str | None = about("What kind of thing it is.")
    external_ids: list[ExternalId] = about("Its ids in outside catalogues.")

    @classmethod
    def of(cls, record: records.Subject, loaders: Loaders) -> Self:
        return cls(loaders=loaders, **vars(record))

    @resolved("One line that tells it from its namesakes.")
    async def distinction(self) -> str:
        return await self.loaders.load(subjects.distinctions_by_id, self.id) or ""

    @resolved("Its candidates, look-ups, broader ids and merges.")
    async def dossier(self) -> Dossier:
        return cast(Dossier, await self.loaders.load(subjects.dossiers_of, self.id))

    @resolved("The claims about it, newest first.")
    def particles(
        self, first: First = None, after: After = None, status: StatusFilter = Status.ACTIVE
    ) -> Connection[Particle]:
        request = page_request(first, after)
        loaders = self.loaders.for_page(particles.LISTING, request)

        async def page() -> Page[records.Particle]:
            found = await loaders.load(particles.pages_about, self.id, status, request)
            return cast(Page[records.Particle], found)

        async def count() -> int:
            return await loaders.load(particles.counts_about, self.id, status) or 0

        return Connection(page=page, count=count, wrap=lambda each: Particle.of(each, loaders))
