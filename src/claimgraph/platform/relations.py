"""Making, removing and listing the typed relations between particles."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any, Self

from pydantic import Field, TypeAdapter, ValidationError, model_validator

from claimgraph.domain import relation_rules as rules
from claimgraph.domain.base import Model, Probability, ShortText
from claimgraph.domain.claims import Role, Text
from claimgraph.domain.errors import Ambiguous, NotAllowed, NotFound
from claimgraph.domain.records import EventType, Particle
from claimgraph.domain.relations import STANCES, Relation, RelationKind, RelationOrigin
from claimgraph.domain.status import StatusReason
from claimgraph.platform.context import Context
from claimgraph.platform.groups import groups_of
from claimgraph.platform.particles import find_particle
from claimgraph.platform.views import Reading, open_view
from claimgraph.store import ledger, particles, relations, subjects


class _Pair(Model):
    from_id: ShortText = Field(description="The part, the earlier claim or the stance.")
    to_id: ShortText = Field(description="The whole, the later claim or the stance's target.")
    reason: Text | None = Field(None, description="Why, for the event log.")


class LinkRequest(_Pair):
    kind: RelationKind = Field(RelationKind.CO_EVIDENTIAL, description="The kind of relation.")
    confidence: Probability | None = Field(None, description="How sure the link is. By default 1.")
    holder: ShortText | None = Field(
        None,
        description="Who takes a stance. By default the claim's `stance:holder` property, "
        "its author, its asserter, or the one subject that an extracted claim is said of.",
    )
    magnitude: Probability | None = Field(None, description="How strongly a stance is held.")

    @model_validator(mode="after")
    def _check_stance(self) -> Self:
        if self.kind not in STANCES and (self.holder, self.magnitude) != (None, None):
            raise ValueError("only ENDORSES and DISPUTES take a holder or a magnitude")
        return self


class UnlinkRequest(_Pair):
    kind: RelationKind | None = Field(None, description="Needed if the pair has several relations.")


class LinksRequest(Model):
    id: ShortText = Field(description="The particle's id, or a unique beginning of it.")
    kind: RelationKind | None = Field(None, description="Only relations of this kind.")


class RelationChange(Model):
    # None if there was none to remove.
    relation: Relation | None
    # None if the store was already as asked.
    event_id: str | None


class Links(Model):
    particle: Particle
    relations: list[Relation]
    # The other believed claims that a path of equivalences leads to. None if not asked for.
    group: list[str] | None
    # Those that the relations and the group name.
    particles: list[Particle]


async def relations_of(reading: Reading, ids: Iterable[str]) -> dict[str, list[Relation]]:
    """Each particle's direct relations, in either direction, whose two ends are in view."""
    return await relations.direct(reading, ids)


async def list_links(reading: Reading, request: LinksRequest) -> Links:
    particle = await find_particle(reading, request.id)
    kinds = [request.kind] if request.kind else list(RelationKind)
    direct = (await relations.direct(reading, [particle.id], kinds)).get(particle.id, [])
    grouped = RelationKind.CO_EVIDENTIAL in kinds
    group = await _equivalents(reading, particle.id) if grouped else None
    ends = [relation.other_end(particle.id) for relation in direct]
    named = await particles.by_id(reading, [*ends, *(group or ())])
    return Links(
        particle=particle,
        relations=direct,
        group=group and [id_ for id_ in group if id_ in named],
        particles=list(named.values()),
    )


async def add_link(
    ctx: Context, request: LinkRequest, origin: RelationOrigin = RelationOrigin.MANUAL_CLI
) -> RelationChange:
    """Relate two claims. Asked again with other values, it replaces the link that is there."""
    reading = await open_view(ctx)
    start, end = await _ends(reading, request)
    for particle in (start, end):
        if particle.particle_type == "CONFLICT":
            raise NotAllowed(f"{particle.id[:8]} records a conflict, and is no claim to link.")
    ends = [start.id, end.id]
    from_id, to_id = sorted(ends) if request.kind is RelationKind.CO_EVIDENTIAL else ends
    fresh = Relation(
        kind=request.kind,
        from_id=from_id,
        to_id=to_id,
        created_by=origin,
        **(await _stated_stance(reading, start) if request.kind in STANCES else {}),
    )
    given = request.model_dump(include={"confidence", "holder", "magnitude"}, exclude_none=True)

    async def work(write: ledger.Write) -> RelationChange:
        standing = await _between(write, from_id, to_id, request.kind)
        if standing and standing[0].model_copy(update=given) == standing[0]:
            return RelationChange(relation=standing[0], event_id=None)
        made = {"created_by": origin, "created_at": write.at}
        relation = (standing[0] if standing else fresh).model_copy(update=given | made)
        if relation.kind in STANCES and not relation.holder:
            raise NotAllowed(
                f"{start.id[:8]} has no author, and is not said of exactly one subject.",
                "Say who takes the stance with --holder.",
            )
        if objection := await objection_to(write, relation):
            raise objection
        await relations.close_relations(write, standing)
        await relations.open_relations(write, [relation])
        return RelationChange(relation=relation, event_id=write.event_id)

    return await ledger.commit(ctx.graph, EventType.RELATION_ADDED, ctx.actor, work, request.reason)


async def remove_link(ctx: Context, request: UnlinkRequest) -> RelationChange:
    """Close a relation. If there is none, nothing changes."""
    start, end = await _ends(await open_view(ctx), request)

    async def work(write: ledger.Write) -> RelationChange:
        standing = await _between(write, start.id, end.id, request.kind)
        if not standing:
            if backwards := await _between(write, end.id, start.id, request.kind):
                raise NotFound(
                    f"{backwards[0].kind} runs from {end.id[:8]} to {start.id[:8]}.",
                    "Give the two in that order.",
                )
            return RelationChange(relation=None, event_id=None)
        if len(standing) > 1:
            kinds = " and ".join(relation.kind for relation in standing)
            raise Ambiguous(f"The pair is related by {kinds}.", "Say which with --type.")
        if standing[0].created_by is RelationOrigin.EXACT_DUPLICATE:
            await _refuse_if_merged(write, standing[0])
        await relations.close_relations(write, standing)
        return RelationChange(relation=standing[0], event_id=write.event_id)

    return await ledger.commit(
        ctx.graph, EventType.RELATION_REMOVED, ctx.actor, work, request.reason
    )


async def objection_to(write: ledger.Write, new: Relation) -> NotAllowed | None:
    """Why the relation may not be made. The rules hold across labels, whoever writes."""
    whole, ends = write.view(), (new.from_id, new.to_id)
    if new.kind is RelationKind.CO_EVIDENTIAL:
        parties = await parties_of(whole, ends)
        return rules.equivalence_objection(parties[new.from_id], parties[new.to_id])
    kinds = STANCES if new.kind in STANCES else [RelationKind.SEQUENCE_IN]
    found = await relations.direct(whole, ends, kinds)
    standing = [relation for at_end in found.values() for relation in at_end]
    if new.kind not in STANCES:
        return rules.order_objection(new, standing, await relations.closes_cycle(write, new))
    equivalents = await relations.parties(whole, await _equivalents(whole, new.from_id))
    return rules.stance_objection(new, standing, equivalents)


async def parties_of(reading: Reading, ids: Iterable[str]) -> dict[str, rules.Party]:
    groups = await groups_of(reading, ids)
    parties = {}
    for party in await relations.parties(reading, groups.members):
        members = groups.members[party.id]
        tied = (groups.ties[id_] for id_ in members if id_ in groups.ties)
        rivals = frozenset(rival for ties in tied for rival in ties.rivals)
        parties[party.id] = replace(party, group=frozenset(members), rivals=rivals)
    return parties


async def _equivalents(reading: Reading, particle_id: str) -> list[str]:
    return (await groups_of(reading, [particle_id])).members[particle_id][1:]


async def _ends(reading: Reading, pair: _Pair) -> tuple[Particle, Particle]:
    start = await find_particle(reading, pair.from_id)
    end = await find_particle(reading, pair.to_id)
    if start.id == end.id:
        raise NotAllowed(f"Both ids name {start.id[:8]}, and a claim has no relation to itself.")
    return start, end


async def _between(
    write: ledger.Write, from_id: str, to_id: str, kind: RelationKind | None
) -> list[Relation]:
    found = await relations.direct(write.view(), [from_id], [kind] if kind else list(RelationKind))
    return [relation for relation in found.get(from_id, ()) if relation.runs(from_id, to_id)]


async def _stated_stance(reading: Reading, stance: Particle) -> dict[str, Any]:
    """The holder and magnitude that the claim itself gives, where they are usable."""
    evidence = (await particles.provenance(reading, [stance.id])).get(stance.id, [])
    authors = (cited.author_id for cited in evidence if cited.author_id)
    stated: dict[str, Any] = {"holder": next(authors, None) or await _speaker(reading, stance)}
    for field, key, kind in (
        ("holder", rules.HOLDER_PROPERTY, ShortText),
        ("magnitude", rules.MAGNITUDE_PROPERTY, Probability),
    ):
        with suppress(ValidationError):
            stated[field] = TypeAdapter(kind).validate_python((stance.properties or {}).get(key))
    return stated


async def _speaker(reading: Reading, stance: Particle) -> str | None:
    """An extractor takes no stance: it reports that of whom the claim is said."""
    if not stance.extractor:
        return stance.asserted_by
    links = (await subjects.of_particles(reading, [stance.id])).get(stance.id, [])
    said_of = [link.subject.canonical_name for link in links if link.role is Role.SUBJECT]
    return said_of[0] if len(said_of) == 1 else None


async def _refuse_if_merged(write: ledger.Write, relation: Relation) -> None:
    ends = await particles.by_id(write.view(), (relation.from_id, relation.to_id))
    for particle in ends.values():
        if particle.status_reason is StatusReason.DUPLICATE_MERGED:
            raise NotAllowed(
                f"This link records that {particle.id[:8]} was merged away as a duplicate.",
                f"`claimgraph events list --particle {particle.id[:8]}` shows the merge, "
                "and `links unmerge` undoes it.",
            )
