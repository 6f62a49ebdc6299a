"""The root fields that list and count claims by filter, and that compare two instants."""

from datetime import datetime
from typing import Annotated, cast

import strawberry

from claimgraph.api.graphql.fields import about, argument, resolved, stated
from claimgraph.api.graphql.loaders import Loaders
from claimgraph.api.graphql.queries import (
    DocumentMeta,
    NonAsserted,
    OfModality,
    SubjectScope,
    ViewArgument,
    Where,
    open_loaders,
)
from claimgraph.api.graphql.types import Particle
from claimgraph.platform import fingerprints, history, selection
from claimgraph.platform.fingerprints import FingerprintRequest
from claimgraph.platform.history import DiffRequest
from claimgraph.platform.selection import GroupBy, SelectRequest, TallyRequest

strawberry.enum(GroupBy, description=GroupBy.__doc__)

Limit = Annotated[int, argument(SelectRequest, "limit")]
_DISCLOSURES = "Every cap, and how many claims a filter on triples could have found."


@strawberry.type(description="The claims that pass a filter.")
class ClaimSelection:
    total: int = about("How many there are.")
    particles: list[Particle] = about("The first of them.")
    disclosures: list[str] = about(_DISCLOSURES)


@strawberry.type(description="Some claims, with the spread of their effective confidences.")
class ClaimCount:
    key: str | None = about("The subject's id, the predicate or the object. Null for the total.")
    label: str | None = about("The same, but with a subject's name.")
    count: int = about("How many claims.")
    min_confidence: float | None = about("The lowest.")
    median_confidence: float | None = about("The median.")
    max_confidence: float | None = about("The highest.")


@strawberry.type(description="The claims that pass a filter, counted.")
class ClaimCounts:
    total: ClaimCount = about("All of them.")
    groups: list[ClaimCount] = about("Largest first. A claim counts under each of its subjects.")
    disclosures: list[str] = about(_DISCLOSURES)


@strawberry.type(description="What changed. A claim that came and went is learned and retired.")
class Diff:
    learned: list[Particle] = about("Claims that came to be believed, in that order.")
    retired: list[Particle] = about("Claims that ceased to be. See each one's `fate`.")
    disputed: list[Particle] = about("Claims that entered a conflict, or that a stance disputed.")
    learned_count: int = about("How many were learned.")
    retired_count: int = about("How many were retired.")
    disputed_count: int = about("How many were disputed.")
    disclosures: list[str] = about("Every cap.")


@strawberry.type
class SelectionQueries:
    @resolved("Believed claims by tag and triple, most confident first. No model is used.")
    async def claims(
        self,
        info: strawberry.Info,
        where: Where = None,
        subject_id: SubjectScope = None,
        limit: Limit = 100,
        view: ViewArgument = None,
        include_document_meta: DocumentMeta = False,
        include_non_asserted: NonAsserted = False,
        assertion_modality: OfModality = None,
    ) -> ClaimSelection:
        request = SelectRequest(
            where=stated(where),
            subject=subject_id,
            limit=limit,
            include_document_meta=include_document_meta,
            include_non_asserted=include_non_asserted,
            assertion_modality=assertion_modality,
        )
        loaders = await open_loaders(info, view)
        return _selection(await selection.select(loaders.reading, request), loaders)

    @resolved("Believed claims, counted in all and by subject, predicate or object.")
    async def claim_counts(
        self,
        info: strawberry.Info,
        where: Where = None,
        group_by: Annotated[GroupBy | None, argument(TallyRequest, "group_by")] = None,
        subject_id: SubjectScope = None,
        limit: Limit = 100,
        view: ViewArgument = None,
        include_document_meta: DocumentMeta = False,
        include_non_asserted: NonAsserted = False,
        assertion_modality: OfModality = None,
    ) -> ClaimCounts:
        request = TallyRequest(
            where=stated(where),
            group_by=group_by,
            subject=subject_id,
            limit=limit,
            include_document_meta=include_document_meta,
            include_non_asserted=include_non_asserted,
            assertion_modality=assertion_modality,
        )
        reading = (await open_loaders(info, view)).reading
        return cast(ClaimCounts, await selection.tally(reading, request))

    @resolved("The particles that were made while the store believed the same things.")
    async def particles_by_fingerprint(
        self,
        info: strawberry.Info,
        fingerprint: Annotated[str, argument(FingerprintRequest, "fingerprint")],
        limit: Limit = 100,
        view: ViewArgument = None,
    ) -> ClaimSelection:
        request = FingerprintRequest(fingerprint=fingerprint, limit=limit)
        loaders = await open_loaders(info, view)
        found = await fingerprints.sharing_fingerprint(loaders.ctx, loaders.reading, request)
        return _selection(found, loaders)

    @resolved("What was learned, retired and disputed from an instant up to the view's `asOf`.")
    async def diff(
        self,
        info: strawberry.Info,
        since: Annotated[datetime, argument(DiffRequest, "since")],
        subject_id: SubjectScope = None,
        limit: Annotated[int, argument(DiffRequest, "limit")] = 100,
        view: ViewArgument = None,
    ) -> Diff:
        request = DiffRequest(since=since, subject=subject_id, limit=limit)
        loaders = await open_loaders(info, view)
        found = await history.diff(loaders.reading, request)
        learned, retired, disputed = (
            [Particle.of(each, loaders) for each in records]
            for records in (found.learned, found.retired, found.disputed)
        )
        rest = {"learned_count", "retired_count", "disputed_count", "disclosures"}
        return Diff(
            learned=learned, retired=retired, disputed=disputed, **found.model_dump(include=rest)
        )


def _selection(found: selection.Selection, loaders: Loaders) -> ClaimSelection:
    particles = [Particle.of(each, loaders) for each in found.particles]
    return ClaimSelection(total=found.total, particles=particles, disclosures=found.disclosures)
