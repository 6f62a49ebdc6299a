"""The root fields that write."""

from typing import Annotated, cast

import strawberry

from claimgraph.api.graphql.checks import ConflictCheck
from claimgraph.api.graphql.fields import about, argument, plain, resolved
from claimgraph.api.graphql.inputs import AssertionInput
from claimgraph.api.graphql.queries import IdArgument, open_loaders
from claimgraph.api.graphql.types import Particle, load_particles
from claimgraph.domain.assertions import parse_assertion
from claimgraph.domain.errors import InvalidInput
from claimgraph.domain.limits import MAX_ASSERTIONS_PER_REQUEST
from claimgraph.platform import assertions, particles
from claimgraph.platform.particles import RetractRequest
from claimgraph.platform.supersede import supersede
from claimgraph.platform.tags import TagRequest, tag, untag

Assertions = Annotated[
    list[AssertionInput],
    strawberry.argument(description=f"At most {MAX_ASSERTIONS_PER_REQUEST:,} assertions."),
]
Tags = Annotated[list[str], argument(TagRequest, "tags")]


@strawberry.type(description="An assertion that was not stored.")
class Refusal:
    line: int = about("Its place in the input, counting from 1.")
    code: str = about("A stable error code.")
    message: str = about("What is wrong with it.")


@strawberry.type(description="What became of a list of assertions.")
class AssertReport:
    stored: int = about("How many became new particles.")
    folded: int = about("How many added evidence to a particle that already said the same.")
    unchanged: int = about("How many had been asserted from the same source before.")
    rejected: int = about("How many were not stored.")
    quarantined: int = about("How many of those stored are held back, as they contradict a claim.")
    conflicts: ConflictCheck = about("What the check for conflicts found.")
    errors: list[Refusal] = about("Why they were not.")
    disclosures: list[str] = about("Every cap that was applied.")


@strawberry.type
class ClaimMutations:
    @resolved(
        "Assert claims, and return the particle that holds each. If one is invalid, none is stored."
    )
    async def assert_particles(self, info: strawberry.Info, input: Assertions) -> list[Particle]:
        ids = await assertions.assert_all(info.context["ctx"], _parsed(input))
        return await load_particles(ids, await open_loaders(info))

    @resolved("Assert the claims that are valid, and report on all of them.")
    async def assert_each(self, info: strawberry.Info, input: Assertions) -> AssertReport:
        report = await assertions.assert_each(info.context["ctx"], enumerate(_parsed(input), 1))
        return cast(AssertReport, report)

    @resolved("Stop believing a particle and the inferences that rest on it.")
    async def retract_particle(
        self,
        info: strawberry.Info,
        id: IdArgument,
        reason: Annotated[str, argument(RetractRequest, "reason")],
    ) -> Particle:
        record = await particles.retract(info.context["ctx"], RetractRequest(id=id, reason=reason))
        return await _particle(info, record.id)

    @resolved("Put a claim in the place of another, and return it. Of two at once, one is refused.")
    async def supersede_particle(
        self,
        info: strawberry.Info,
        id: IdArgument,
        input: Annotated[
            AssertionInput,
            strawberry.argument(description="With no subjects, it takes the old claim's."),
        ],
        reason: Annotated[str | None, argument(RetractRequest, "reason")] = None,
    ) -> Particle:
        (given,) = _parsed([input])
        if isinstance(given, InvalidInput):
            raise given
        return await _particle(info, await supersede(info.context["ctx"], id, given, reason))

    @resolved("Add tags to a claim.")
    async def tag_particle(
        self,
        info: strawberry.Info,
        id: IdArgument,
        tags: Tags,
        force: Annotated[bool, argument(TagRequest, "force")] = False,
    ) -> Particle:
        record = await tag(info.context["ctx"], TagRequest(id=id, tags=tags, force=force))
        return await _particle(info, record.id)

    @resolved("Take tags off a claim.")
    async def untag_particle(self, info: strawberry.Info, id: IdArgument, tags: Tags) -> Particle:
        record = await untag(info.context["ctx"], TagRequest(id=id, tags=tags))
        return await _particle(info, record.id)


async def _particle(info: strawberry.Info, particle_id: str) -> Particle:
    (particle,) = await load_particles([particle_id], await open_loaders(info))
    return particle


def _parsed(given: list[AssertionInput]) -> list[assertions.Parsed]:
    if len(given) > MAX_ASSERTIONS_PER_REQUEST:
        raise InvalidInput(f"One request takes at most {MAX_ASSERTIONS_PER_REQUEST:,} assertions.")
    return [parse_assertion(plain(item)) for item in given]
