"""Claims with all that a reader needs to take them rightly."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence

from claimgraph.domain.base import Model
from claimgraph.domain.disputes import Contested, Contestedness, Stance
from claimgraph.domain.explanation import Explanation, explain
from claimgraph.domain.fates import Fate
from claimgraph.domain.records import CitedParticle, Particle, Provenance
from claimgraph.domain.relations import Relation
from claimgraph.platform.context import Context
from claimgraph.platform.disputes import standings_of
from claimgraph.platform.particles import cited, find_claim
from claimgraph.platform.relations import relations_of
from claimgraph.platform.selection import SelectRequest, select
from claimgraph.platform.views import Reading
from claimgraph.store import history, particles


class DetailedParticle(CitedParticle):
    unverified: bool
    contested: Contested | None
    contestedness: Contestedness | None
    rivals: list[CitedParticle]
    equivalents: list[CitedParticle]
    stances: list[Stance]
    # Its retirement, even if that is later than the view.
    fate: Fate | None


class ShownParticle(DetailedParticle):
    explanation: Explanation
    relations: list[Relation]


class DetailedSelection(Model):
    total: int
    particles: list[DetailedParticle]
    disclosures: list[str]


async def detailed(
    ctx: Context, reading: Reading, found: Sequence[Particle]
) -> list[DetailedParticle]:
    ids = [particle.id for particle in found]
    standings, fates = await asyncio.gather(standings_of(reading, ids), history.fates(reading, ids))
    rival_ids = {
        id_: each.contested.rival_ids if each.contested else [] for id_, each in standings.items()
    }
    beside = {other for id_ in ids for other in (*rival_ids[id_], *standings[id_].equivalent_ids)}
    others = await particles.by_id(reading.without_floor(), beside) if beside else {}
    full = {each.id: each for each in await cited(reading, [*found, *others.values()])}
    unverified = await _unverified(ctx, {id_: full[id_].provenance for id_ in ids})
    return [
        DetailedParticle(
            **dict(full[id_]),
            unverified=unverified[id_] and full[id_].needs_source,
            contested=standing.contested,
            contestedness=standing.contestedness,
            rivals=[full[other] for other in rival_ids[id_] if other in others],
            equivalents=[full[other] for other in standing.equivalent_ids if other in others],
            stances=standing.stances,
            fate=fates.get(id_),
        )
        for id_, standing in standings.items()
    ]


async def show_particle(ctx: Context, reading: Reading, reference: str) -> ShownParticle:
    (particle,) = await detailed(ctx, reading, [await find_claim(reading, reference)])
    vantage = reading.vantage
    return ShownParticle(
        **dict(particle),
        explanation=explain(particle, particle.provenance, vantage.trust, vantage.now),
        relations=(await relations_of(reading, [particle.id])).get(particle.id, []),
    )


async def unverified_of(ctx: Context, reading: Reading, ids: Iterable[str]) -> dict[str, bool]:
    evidence = await particles.provenance(reading, ids)
    return await _unverified(ctx, {id_: evidence.get(id_, []) for id_ in ids})


async def _unverified(
    ctx: Context, evidence: Mapping[str, Sequence[Provenance]]
) -> dict[str, bool]:
    """Whether none of a claim's quotes can be checked against a text that the store holds."""
    hashes = {each.text_hash for cited in evidence.values() for each in cited if each.text_hash}
    absent = await asyncio.to_thread(ctx.blobs.missing, hashes)
    return {
        id_: not any(each.quote and each.text_hash not in absent for each in cited)
        for id_, cited in evidence.items()
    }


async def select_detailed(
    ctx: Context, reading: Reading, request: SelectRequest
) -> DetailedSelection:
    found = await select(reading, request)
    shown = await detailed(ctx, reading, found.particles)
    return DetailedSelection(total=found.total, particles=shown, disclosures=found.disclosures)
