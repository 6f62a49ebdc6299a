"""Reading a narrative: the parts of a whole, or a bare sequence, in order."""

from collections.abc import Collection

from claimgraph.domain.base import Model
from claimgraph.domain.errors import NotFound
from claimgraph.domain.fates import Successor
from claimgraph.domain.narratives import runs_of
from claimgraph.domain.records import Particle
from claimgraph.domain.relations import RelationKind
from claimgraph.platform.particles import find_particle
from claimgraph.platform.views import Reading
from claimgraph.store import history, particles, relations


class Member(Model):
    # Which of the narrative's sequences it is in, and where, from 1. None if it is unordered.
    sequence: int | None
    position: int | None
    particle: Particle
    # What has taken a retired member's place.
    replaced_by: list[Successor]


class Narrative(Model):
    # None for a sequence that is part of nothing.
    whole: Particle | None
    members: list[Member]
    disclosures: list[str]


async def read_narrative(reading: Reading, reference: str) -> Narrative:
    """The narrative that the particle is the whole of, or else the one that it is in."""
    asked = await find_particle(reading, reference)
    parts, wholes = await _parts_and_wholes(reading, asked.id)
    whole_id = asked.id if parts else None
    if wholes and not parts:
        whole_id, *wholes = wholes
        parts, _ = await _parts_and_wholes(reading, whole_id)
    disclosures = [f"{asked.id[:8]} is also part of {other[:8]}." for other in wholes]

    successors = await _successors(reading, parts or [asked.id])
    chained = successors.keys() | successors.values()
    if not (parts or chained):
        raise NotFound(
            f"{asked.id[:8]} is in no narrative.",
            "Build one with `claimgraph links add`, and --type part-of or sequence-in.",
        )
    if parts and (outside := chained - set(parts)):
        disclosures.append(
            f"Its sequences also hold {len(outside):,} claim(s) that are not part of it, "
            f"and are left out, such as {min(outside)[:8]}."
        )
    member_ids = parts or list(chained)
    found = await particles.by_id(reading, [*member_ids, whole_id or asked.id])
    runs = runs_of([id_ for id_ in member_ids if id_ in found], successors)
    sequences = [run for run in runs if run[0] in chained]
    if len(sequences) > 1:
        disclosures.append(f"It has {len(sequences)} sequences, and no link orders them.")
    fates = await history.fates(reading, (id_ for id_ in found if found[id_].retired_at))

    def member(id_: str, sequence: int | None = None, position: int | None = None) -> Member:
        successors = fates[id_].replaced_by if id_ in fates else []
        return Member(
            sequence=sequence, position=position, particle=found[id_], replaced_by=successors
        )

    ordered = [
        member(id_, number, position)
        for number, run in enumerate(sequences, 1)
        for position, id_ in enumerate(run, 1)
    ]
    unordered = [member(run[0]) for run in runs if run[0] not in chained]
    return Narrative(
        whole=found[whole_id] if whole_id else None,
        members=ordered + unordered,
        disclosures=disclosures,
    )


async def _parts_and_wholes(reading: Reading, id_: str) -> tuple[list[str], list[str]]:
    found = (await relations.direct(reading, [id_], [RelationKind.PART_OF])).get(id_, [])
    return (
        [relation.from_id for relation in found if relation.to_id == id_],
        [relation.to_id for relation in found if relation.from_id == id_],
    )


async def _successors(reading: Reading, ids: Collection[str]) -> dict[str, str]:
    """Every step of the sequences that these claims are in."""
    found = await relations.direct(reading, ids, [RelationKind.SEQUENCE_IN])
    successors = {step.from_id: step.to_id for steps in found.values() for step in steps}
    # Only a sequence that leads out of the claims has to be walked, and only once.
    unexplored = (successors.keys() | successors.values()) - set(ids)
    while unexplored:
        chain = await relations.chain(reading, unexplored.pop())
        successors |= chain
        unexplored -= chain.keys() | chain.values()
    return successors
