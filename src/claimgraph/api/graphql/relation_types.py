"""Relations between particles, and the narratives that they make."""

from datetime import datetime
from typing import Self

import strawberry

from claimgraph.api.graphql.corpus_types import ClaimWording
from claimgraph.api.graphql.fields import about, resolved
from claimgraph.api.graphql.loaders import Loaders
from claimgraph.api.graphql.types import Particle, load_particles
from claimgraph.domain import relations
from claimgraph.domain.relations import RelationKind, RelationOrigin
from claimgraph.platform import relations as operations

for _enum in (RelationKind, RelationOrigin):
    strawberry.enum(_enum, description=_enum.__doc__)


@strawberry.type(description="A typed link from one particle to another.")
class Relation:
    loaders: strawberry.Private[Loaders]

    kind: RelationKind = about("How the one bears on the other. CO_EVIDENTIAL holds both ways.")
    from_id: strawberry.ID = about("The part, the earlier claim or the stance.")
    to_id: strawberry.ID = about("The whole, the later claim or the stance's target.")
    created_by: RelationOrigin = about("What made it.")
    created_at: datetime = about("When.")
    confidence: float = about("How sure the link is.")
    holder: str | None = about("Who takes a stance. Nothing verifies it.")
    magnitude: float | None = about("How strongly, from 0 to 1.")

    @classmethod
    def of(cls, record: relations.Relation, loaders: Loaders) -> Self:
        return cls(loaders=loaders, **vars(record))

    @resolved("The particle that it starts at.")
    async def from_particle(self) -> Particle:
        return (await load_particles([self.from_id], self.loaders))[0]

    @resolved("The particle that it ends at.")
    async def to_particle(self) -> Particle:
        return (await load_particles([self.to_id], self.loaders))[0]


@strawberry.type(description="What became of a request to make or remove a relation.")
class RelationChange:
    relation: Relation | None = about("The relation. Null if there was none to remove.")
    event_id: strawberry.ID | None = about("Null if the store was already as asked.")

    @classmethod
    def of(cls, change: operations.RelationChange, loaders: Loaders) -> Self:
        relation = change.relation and Relation.of(change.relation, loaders)
        return cls(**{**vars(change), "relation": relation})


@strawberry.type(description="How a particle is related to others.")
class Links:
    particle: Particle = about("The particle.")
    relations: list[Relation] = about("Its direct relations, in either direction, oldest first.")
    group: list[Particle] | None = about(
        "The other believed claims in its co-evidential group. Null if `kind` leaves that out."
    )


@strawberry.type(description="A claim in a narrative.")
class NarrativeMember:
    sequence: int | None = about("Which of the narrative's sequences it is in. Null if unordered.")
    position: int | None = about("Its place in that sequence, from 1.")
    particle: Particle = about("The claim, which may be retired.")
    replaced_by: list[ClaimWording] = about("What has taken its place, if it is retired.")


@strawberry.type(description="The parts of a whole, or a bare sequence of claims.")
class Narrative:
    whole: Particle | None = about("Null for a sequence that is part of nothing.")
    members: list[NarrativeMember] = about("In order, and then those that are unordered.")
    disclosures: list[str] = about("What is left out, or left open.")
