"""Counting claims for the quality dashboard."""

from dataclasses import dataclass

from claimgraph.domain.conflicts import components
from claimgraph.store.graph import ViewedGraph


@dataclass(frozen=True, slots=True)
class Cohort:
    """Believed claims that are alike in all that the dashboard tells apart."""

    extractor: str | None
    model: str | None
    calibration: str
    unchecked: bool
    triple: bool
    subject: bool
    quote: bool
    # Which tenth their stated confidence is in, from 0.
    band: int
    total: int
    # The sum of those confidences.
    confidence: float


async def cohorts(graph: ViewedGraph) -> list[Cohort]:
    return [Cohort(**row) for row in await graph.read("quality/census", particle_ids=None)]


async def statuses(graph: ViewedGraph) -> list[tuple[str, str | None, int]]:
    """How many claims have each status and reason."""
    return list(map(tuple, await graph.read("quality/statuses")))


async def effective_bands(graph: ViewedGraph) -> dict[int, int]:
    """How many believed claims have an effective confidence in each tenth."""
    return dict(await graph.read("quality/effective", particle_ids=None))


async def groups(graph: ViewedGraph) -> list[list[str]]:
    """The believed members of each co-evidential group that has several, the largest first."""
    links = await graph.one("quality/equivalences")
    believed = {id_ for ends in links for id_, is_believed in ends if is_believed}
    joined = components((first[0], second[0]) for first, second in links)
    found = (sorted(believed.intersection(members)) for members in joined)
    return sorted((each for each in found if len(each) > 1), key=lambda each: (-len(each), each))
