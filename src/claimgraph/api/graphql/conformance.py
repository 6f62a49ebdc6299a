"""The root field that runs the standard's vectors. It takes their text, and reads no file."""

import asyncio
from typing import Annotated, cast

import strawberry
from strawberry.scalars import JSON

from claimgraph.api.graphql.fields import about, argument, resolved
from claimgraph.domain.conformance.checks import CheckOutcome
from claimgraph.domain.conformance.profile import Level
from claimgraph.platform.conformance import ConformanceRequest, check_conformance

strawberry.enum(CheckOutcome, description=CheckOutcome.__doc__)
strawberry.enum(Level, name="ConformanceLevel", description=Level.__doc__)


@strawberry.type(description="What came of one vector, constant or band.")
class ConformanceCheck:
    level: Level = about("The level that it belongs to.")
    family: str = about("What it tests.")
    id: str = about("Its name in the standard.")
    outcome: CheckOutcome = about("Whether it passed.")
    expected: JSON | None = about("What the standard gives.")
    computed: JSON | None = about("What the product gives.")
    problem: str | None = about("Why nothing was computed.")


@strawberry.type(description="Which of the standard's vectors pass. It claims no conformance.")
class ConformanceReport:
    profile_version: str = about("The version of the standard's profile.")
    passed: bool = about("Whether every vector was run and passed.")
    counts: JSON = about("How many checks had each outcome.")
    checks: list[ConformanceCheck] = about("Every check.")
    disclosures: list[str] = about("What was not compared.")


@strawberry.type
class ConformanceQueries:
    @resolved("Run the Particles standard's test vectors through the product's own functions.")
    async def conformance(
        self,
        info: strawberry.Info,
        profile: Annotated[str, argument(ConformanceRequest, "profile")],
        similarity_vectors: Annotated[
            str | None, argument(ConformanceRequest, "similarity_vectors")
        ] = None,
        level: Annotated[Level | None, argument(ConformanceRequest, "level")] = None,
    ) -> ConformanceReport:
        request = ConformanceRequest(
            profile=profile, similarity_vectors=similarity_vectors, level=level
        )
        report = await asyncio.to_thread(check_conformance, info.context["ctx"].embedder, request)
        return cast(ConformanceReport, report)
