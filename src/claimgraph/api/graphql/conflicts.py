"""The root fields that list conflicts and rule on them."""

from datetime import datetime
from typing import Annotated, Self, cast

import strawberry

from claimgraph.api.graphql.checks import Cascade, ConflictCheck
from claimgraph.api.graphql.connections import After, Connection, First, page_request
from claimgraph.api.graphql.curation import DryRun
from claimgraph.api.graphql.fields import about, argument, resolved
from claimgraph.api.graphql.loaders import Loaders
from claimgraph.api.graphql.queries import ViewArgument, once, open_loaders, or_none
from claimgraph.api.graphql.trust import Rule
from claimgraph.api.graphql.types import Particle, load_particles
from claimgraph.domain import conflicts as domain
from claimgraph.domain.conflicts import Ending, Resolution
from claimgraph.domain.judging import Clash
from claimgraph.domain.paging import Page
from claimgraph.platform import checking, conflicts
from claimgraph.platform.reconcile import reconcile
from claimgraph.platform.review import Reviewed, ReviewRequest, review

for _enum in (Clash, Ending, Resolution):
    strawberry.enum(_enum, description=_enum.__doc__)

ConflictId = Annotated[
    strawberry.ID,
    strawberry.argument(description="The conflict's id, or that of one of its pairs."),
]
Note = Annotated[str | None, argument(ReviewRequest, "note")]


@strawberry.type(description="Two claims that cannot both be true.")
class ConflictPair:
    id: strawberry.ID = about("The id of the INCONSISTENCY particle that records it.")
    first_id: strawberry.ID = about("The claim that was there first.")
    second_id: strawberry.ID = about("The other.")
    clash: Clash = about("What they disagree on.")
    judge: str = about("What found it: `rules`, or a model.")
    opened_at: datetime = about("When.")
    deferred_at: datetime | None = about("When a reviewer put it off.")


@strawberry.type(description="What a review did.")
class Ruling:
    ending: Ending | None = about("How the pairs that it ruled on ended. Null if it deferred them.")
    winner_id: strawberry.ID | None = about("The particle that was preferred.")
    demoted_ids: list[strawberry.ID] = about("Its rivals, which are now stale.")
    statements: list[Rule] = about("The trust statements that it wrote.")
    cascade: Cascade | None = about("Set if enough reviewers have now made one of those.")
    disclosures: list[str] = about("Why no statement was written, if none was.")


@strawberry.type(
    description="Claims that are joined by open conflicts, directly or through others."
)
class Conflict:
    loaders: strawberry.Private[Loaders]
    record: strawberry.Private[domain.Conflict]
    particle_ids: strawberry.Private[list[str]]

    id: strawberry.ID = about("The id of its oldest pair.")
    pairs: list[ConflictPair] = about("Which claim contradicts which, oldest first.")
    deferred: bool = about("Whether a reviewer has put it off.")
    ruling: Ruling | None = about("Set only in the result of a review.")

    @classmethod
    def of(cls, record: domain.Conflict, loaders: Loaders, ruling: Reviewed | None = None) -> Self:
        released = ruling.released if ruling else {}
        return cls(
            loaders=loaders,
            record=record,
            particle_ids=[released.get(id_, id_) for id_ in record.particle_ids],
            id=strawberry.ID(record.id),
            pairs=cast(list[ConflictPair], record.pairs),
            deferred=record.deferred or bool(ruling and not ruling.ending),
            ruling=cast(Ruling | None, ruling),
        )

    @resolved("What reviewers said in putting it off, the latest first.")
    async def notes(self) -> list[str]:
        return await conflicts.deferral_notes(self.loaders.reading, self.record)

    @resolved("Its sides: A, B and so on. One that a review releases from quarantine has a new id.")
    async def particles(self) -> list[Particle]:
        return await load_particles(self.particle_ids, self.loaders.without_floor)


@strawberry.type(description="One page of the open conflicts.")
class ConflictConnection(Connection[Conflict]):
    loaders: strawberry.Private[Loaders]

    @resolved(
        "How many claims have yet to be checked, and may be in conflicts that are not listed."
    )
    async def unchecked_claims(self) -> int:
        return await conflicts.count_unchecked(self.loaders.reading)


@strawberry.type(description="A claim that its document's successor contradicts.")
class Replacement:
    particle_id: strawberry.ID = about("The particle that went stale.")
    content: str = about("Its claim.")
    replaced_by_id: strawberry.ID = about("The successor's particle.")
    replaced_by: str = about("Its claim.")


@strawberry.type(description="What reconciling superseded documents did, or would do.")
class Reconciliation:
    dry_run: bool = about("Whether it was only tried.")
    superseded_documents: int = about("How many documents another one supersedes.")
    claims_examined: int = about("How many believed claims those have.")
    demoted: list[Replacement] = about("The ones that were retired.")


@strawberry.type
class ConflictQueries:
    @resolved("The open conflicts: those with the most sides first, and deferred ones last.")
    async def conflicts(
        self,
        info: strawberry.Info,
        view: ViewArgument = None,
        first: First = None,
        after: After = None,
    ) -> ConflictConnection:
        request = page_request(first, after)
        loaders = (await open_loaders(info, view)).for_page(conflicts.LISTING, request)
        found = once(lambda: conflicts.open_conflicts(loaders.reading))

        async def count() -> int:
            return len(await found())

        async def page() -> Page[domain.Conflict]:
            return conflicts.page_of(loaders.reading, await found(), request)

        return ConflictConnection(
            page=page, count=count, wrap=lambda each: Conflict.of(each, loaders), loaders=loaders
        )

    @resolved("One conflict, or null if it is not open.")
    async def conflict(
        self, info: strawberry.Info, id: ConflictId, view: ViewArgument = None
    ) -> Conflict | None:
        loaders = await open_loaders(info, view)
        found = await or_none(conflicts.find_open(loaders.reading, id))
        return Conflict.of(found, loaders) if found else None


@strawberry.type
class ConflictMutations:
    @resolved(
        "Rule on a conflict. Give `resolution` or `preferParticleId`. A closed one is refused."
    )
    async def review(
        self,
        info: strawberry.Info,
        conflict_id: ConflictId,
        resolution: Annotated[Resolution | None, argument(ReviewRequest, "resolution")] = None,
        prefer_particle_id: Annotated[
            strawberry.ID | None, argument(ReviewRequest, "prefer")
        ] = None,
        between: Annotated[list[strawberry.ID] | None, argument(ReviewRequest, "between")] = None,
        note: Note = None,
    ) -> Conflict:
        request = ReviewRequest(
            resolution=resolution, prefer=prefer_particle_id, between=between or (), note=note
        )
        (reviewed,) = await _review(info, conflict_id, request)
        return reviewed

    @resolved("Give every open conflict the same resolution.")
    async def review_all(
        self,
        info: strawberry.Info,
        resolution: Annotated[Resolution, argument(ReviewRequest, "resolution")],
        note: Note = None,
    ) -> list[Conflict]:
        return await _review(info, None, ReviewRequest(resolution=resolution, note=note))

    @resolved("Check the claims that are waiting for it.")
    async def check_conflicts(
        self,
        info: strawberry.Info,
        again: Annotated[bool, strawberry.argument(description="Check every claim.")] = False,
        confirmed: Annotated[
            bool, strawberry.argument(description="However many model calls it takes.")
        ] = False,
    ) -> ConflictCheck:
        return cast(ConflictCheck, await checking.check_now(info.context["ctx"], again, confirmed))

    @resolved("Retire the claims that a document's successor contradicts.")
    async def reconcile(self, info: strawberry.Info, dry_run: DryRun = False) -> Reconciliation:
        return cast(Reconciliation, await reconcile(info.context["ctx"], dry_run))


async def _review(info: strawberry.Info, id_: str | None, request: ReviewRequest) -> list[Conflict]:
    report = await review(info.context["ctx"], id_, request)
    loaders = await open_loaders(info)
    return [Conflict.of(each.conflict, loaders, each) for each in report.reviewed]
