"""Co-evidential groups, and what their members are worth together."""

import asyncio
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from claimgraph.domain.confidence import noisy_or
from claimgraph.domain.conflicts import components
from claimgraph.domain.disputes import Ties
from claimgraph.domain.explanation import Explanation, explain
from claimgraph.domain.records import Particle, Provenance
from claimgraph.domain.trust import TrustPolicy
from claimgraph.platform.views import Reading
from claimgraph.store import particles


@dataclass(frozen=True, slots=True)
class Groups:
    # For each particle asked about: itself, and then its believed equivalents.
    members: dict[str, list[str]]
    # The ties of those and of their equivalents, where they have any.
    ties: dict[str, Ties]


async def groups_of(reading: Reading, ids: Iterable[str]) -> Groups:
    """A group outlasts a member that retires, even the one that joined the others."""
    asked = list(dict.fromkeys(ids))
    ties: dict[str, Ties] = {}
    seen, latest = set(asked), asked
    while latest:
        found = await particles.ties(reading, latest)
        ties |= found
        latest = list({id_ for each in found.values() for id_ in each.equivalents} - seen)
        seen.update(latest)
    believed = {id_ for each in ties.values() for id_, is_so in each.equivalents.items() if is_so}
    edges = ((id_, other) for id_, each in ties.items() for other in each.equivalents)
    group = {id_: sorted(believed.intersection(each)) for each in components(edges) for id_ in each}
    members = {id_: [id_, *(each for each in group.get(id_, ()) if each != id_)] for id_ in asked}
    return Groups(members, ties)


@dataclass(frozen=True, slots=True)
class Evidence:
    """Some particles with their sources: all that it takes to weigh them under any policy."""

    particles: Mapping[str, Particle]
    provenance: Mapping[str, Sequence[Provenance]]
    now: datetime

    def explain(self, particle_id: str, policy: TrustPolicy) -> Explanation:
        cited = self.provenance.get(particle_id, ())
        return explain(self.particles[particle_id], cited, policy, self.now)

    def merged(self, members: Iterable[str], policy: TrustPolicy) -> float:
        explained = {id_: self.explain(id_, policy) for id_ in members if id_ in self.particles}
        return noisy_or((each.effective, each.source or id_) for id_, each in explained.items())


async def evidence_on(reading: Reading, ids: Collection[str]) -> Evidence:
    if not ids:
        return Evidence({}, {}, reading.vantage.now)
    found, cited = await asyncio.gather(
        particles.by_id(reading, ids), particles.provenance(reading, ids)
    )
    return Evidence(found, cited, reading.vantage.now)


async def explanations_of(reading: Reading, ids: Iterable[str]) -> dict[str, Explanation]:
    evidence = await evidence_on(reading, list(ids))
    return {id_: evidence.explain(id_, reading.vantage.trust) for id_ in evidence.particles}
