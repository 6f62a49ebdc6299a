"""How claims stand: their stances, their spread across lenses, and the contested badge."""

from collections.abc import Iterable

from claimgraph.domain.disputes import Contested, Contestedness, Standing, Ties
from claimgraph.platform.groups import evidence_on, groups_of
from claimgraph.platform.views import Reading
from claimgraph.store import particles


async def standings_of(reading: Reading, ids: Iterable[str]) -> dict[str, Standing]:
    """What is said against a claim's equivalent is said against the claim."""
    groups = await groups_of(reading, ids)
    policy = reading.vantage.trust
    policies = policy.standalone() if policy.lenses else {}
    everyone = {id_ for members in groups.members.values() for id_ in members}
    evidence = await evidence_on(reading, everyone if policies else ())

    def standing(members: list[str]) -> Standing:
        tied: list[Ties] = [groups.ties[id_] for id_ in members if id_ in groups.ties]
        rivals = {
            rival: pair
            for ties in tied
            for rival, pair in ties.rivals.items()
            if rival not in members
        }
        stances = [stance for ties in tied for stance in ties.stances]
        measured = Contestedness.of(
            {name: evidence.merged(members, alone) for name, alone in policies.items()}
        )
        return Standing(
            equivalent_ids=members[1:],
            stances=stances,
            contestedness=measured,
            contested=Contested.of(rivals, stances, measured),
        )

    return {id_: standing(members) for id_, members in groups.members.items()}


async def disputed_ids(reading: Reading, limit: int) -> list[str]:
    """The believed claims that a stance disputes."""
    return await particles.disputed(reading, limit)
