"""The root fields for relations between particles."""

from typing import Annotated

import strawberry

from claimgraph.api.graphql.conformance import ConformanceQueries
from claimgraph.api.graphql.equivalents import EquivalentMutations, EquivalentQueries
from claimgraph.api.graphql.fields import argument, resolved
from claimgraph.api.graphql.queries import IdArgument, ViewArgument, open_loaders
from claimgraph.api.graphql.relation_types import (
    Links,
    Narrative,
    NarrativeMember,
    Relation,
    RelationChange,
)
from claimgraph.api.graphql.types import Particle, load_particles
from claimgraph.domain.errors import NotFound
from claimgraph.domain.relations import RelationKind
from claimgraph.platform import narratives, relations
from claimgraph.platform.relations import LinkRequest, LinksRequest, UnlinkRequest

FromId = Annotated[strawberry.ID, argument(LinkRequest, "from_id")]
ToId = Annotated[strawberry.ID, argument(LinkRequest, "to_id")]
Reason = Annotated[str | None, argument(LinkRequest, "reason")]


@strawberry.type
class RelationQueries(EquivalentQueries, ConformanceQueries):
    @resolved("A particle's direct relations and its whole co-evidential group.")
    async def links(
        self,
        info: strawberry.Info,
        id: IdArgument,
        kind: Annotated[RelationKind | None, argument(LinksRequest, "kind")] = None,
        view: ViewArgument = None,
    ) -> Links:
        loaders = await open_loaders(info, view)
        found = await relations.list_links(loaders.reading, LinksRequest(id=id, kind=kind))
        return Links(
            particle=Particle.of(found.particle, loaders),
            relations=[Relation.of(relation, loaders) for relation in found.relations],
            group=None if found.group is None else await load_particles(found.group, loaders),
        )

    @resolved("The narrative that a particle is the whole of, or is in. Null if there is none.")
    async def narrative(
        self, info: strawberry.Info, id: IdArgument, view: ViewArgument = None
    ) -> Narrative | None:
        loaders = await open_loaders(info, view)
        try:
            found = await narratives.read_narrative(loaders.reading, id)
        except NotFound:
            return None
        members = [
            NarrativeMember(**{**vars(member), "particle": Particle.of(member.particle, loaders)})
            for member in found.members
        ]
        whole = Particle.of(found.whole, loaders) if found.whole else None
        return Narrative(whole=whole, members=members, disclosures=found.disclosures)


@strawberry.type
class RelationMutations(EquivalentMutations):
    @resolved("Relate two claims. Asked again with other values, it replaces the link.")
    async def add_link(
        self,
        info: strawberry.Info,
        from_id: FromId,
        to_id: ToId,
        kind: Annotated[RelationKind, argument(LinkRequest, "kind")] = RelationKind.CO_EVIDENTIAL,
        confidence: Annotated[float | None, argument(LinkRequest, "confidence")] = None,
        holder: Annotated[str | None, argument(LinkRequest, "holder")] = None,
        magnitude: Annotated[float | None, argument(LinkRequest, "magnitude")] = None,
        reason: Reason = None,
    ) -> RelationChange:
        request = LinkRequest(
            from_id=from_id,
            to_id=to_id,
            kind=kind,
            confidence=confidence,
            holder=holder,
            magnitude=magnitude,
            reason=reason,
        )
        change = await relations.add_link(info.context["ctx"], request)
        return RelationChange.of(change, await open_loaders(info))

    @resolved("End a relation. It stays in the history.")
    async def remove_link(
        self,
        info: strawberry.Info,
        from_id: FromId,
        to_id: ToId,
        kind: Annotated[RelationKind | None, argument(UnlinkRequest, "kind")] = None,
        reason: Reason = None,
    ) -> RelationChange:
        request = UnlinkRequest(from_id=from_id, to_id=to_id, kind=kind, reason=reason)
        change = await relations.remove_link(info.context["ctx"], request)
        return RelationChange.of(change, await open_loaders(info))
