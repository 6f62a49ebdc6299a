"""The root fields that read."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from functools import cache
from typing import Annotated, Any, TypeVar

import strawberry

from claimgraph.api.graphql import inputs
from claimgraph.api.graphql.connections import After, Connection, First, page_request
from claimgraph.api.graphql.fields import about, argument, plain, resolved, stated
from claimgraph.api.graphql.loaders import Loaders
from claimgraph.api.graphql.types import Particle, StatusFilter, Subject
from claimgraph.domain.claim_filter import ClaimScope
from claimgraph.domain.claims import Modality
from claimgraph.domain.errors import InvalidInput, NotFound
from claimgraph.domain.external_ids import external_key
from claimgraph.domain.view import View
from claimgraph.platform import particles, query, subjects
from claimgraph.platform.answer import answer
from claimgraph.platform.cited_listing import Audience
from claimgraph.platform.query import QueryRequest
from claimgraph.platform.subjects import SubjectFilter
from claimgraph.platform.views import open_view

T = TypeVar("T")

strawberry.enum(Audience, description=Audience.__doc__)

ViewArgument = Annotated[
    inputs.View | None, strawberry.argument(description="By default, the present.")
]
IdArgument = Annotated[
    strawberry.ID, strawberry.argument(description="The id, or a unique beginning of it.")
]
SubjectScope = Annotated[strawberry.ID | None, argument(ClaimScope, "subject")]
DocumentMeta = Annotated[bool, argument(ClaimScope, "include_document_meta")]
NonAsserted = Annotated[bool, argument(ClaimScope, "include_non_asserted")]
OfModality = Annotated[Modality | None, argument(ClaimScope, "assertion_modality")]
Where = Annotated[inputs.ClaimFilter | None, argument(ClaimScope, "where")]


async def open_loaders(info: strawberry.Info, view: inputs.View | None = None) -> Loaders:
    ctx = info.context["ctx"]
    return Loaders(ctx, await open_view(ctx, View(**plain(view or {}))))


@strawberry.type(description="A claim that bears on the question.")
class Hit:
    particle: Particle = about("The claim.")
    score: float = about("0.6 × relevance + 0.4 × effective confidence.")
    relevance: float = about("From 0 to 1. It depends only on the question and the claim.")
    relevant: bool = about("False for a claim that is merely the nearest one in the store.")
    merged_confidence: float = about("The confidence of the claim and its equivalents together.")


@strawberry.type(description="What the store holds on a question.")
class QueryResult:
    loaders: strawberry.Private[Loaders]
    result: strawberry.Private[query.QueryResult]
    audience: strawberry.Private[Audience]

    hits: list[Hit] = about(
        "The best claims, in order of score. Rivals keep together, newest first."
    )
    disclosures: list[str] = about("Every cap, gap and caveat that applies to the result.")

    @resolved(
        "Cited prose, in which [1] is the first hit. "
        "A model is called only when this field is asked for."
    )
    async def answer(self) -> str:
        written = await answer(self.loaders.ctx, self.loaders.reading, self.result, self.audience)
        return written.answer


@strawberry.type
class ClaimQueries:
    @resolved("The claims that best answer a question.")
    async def query(
        self,
        info: strawberry.Info,
        question: Annotated[str, argument(QueryRequest, "question")],
        top_k: Annotated[int, argument(QueryRequest, "top_k")] = query.DEFAULT_TOP_K,
        subject_id: SubjectScope = None,
        audience: Annotated[
            Audience, strawberry.argument(description="Who the answer is written for.")
        ] = Audience.GENERAL,
        view: ViewArgument = None,
        include_document_meta: DocumentMeta = False,
        include_non_asserted: NonAsserted = False,
        assertion_modality: OfModality = None,
        where: Where = None,
        collapse_co_evidential: Annotated[
            bool, argument(QueryRequest, "collapse_co_evidential")
        ] = True,
    ) -> QueryResult:
        request = QueryRequest(
            question=question,
            top_k=top_k,
            subject=subject_id,
            include_document_meta=include_document_meta,
            include_non_asserted=include_non_asserted,
            assertion_modality=assertion_modality,
            where=stated(where),
            collapse_co_evidential=collapse_co_evidential,
        )
        loaders = await open_loaders(info, view)
        result = await query.query(loaders.ctx, loaders.reading, request)
        hits = [
            Hit(**{**vars(hit), "particle": Particle.of(hit.particle, loaders)})
            for hit in result.hits
        ]
        return QueryResult(
            loaders=loaders,
            result=result,
            audience=audience,
            hits=hits,
            disclosures=result.disclosures,
        )

    @resolved("One subject, or null. Give either `id` or `externalId`.")
    async def subject(
        self,
        info: strawberry.Info,
        id: Annotated[
            strawberry.ID | None,
            strawberry.argument(description="The id, a unique beginning of it, or a name."),
        ] = None,
        external_id: Annotated[
            str | None, strawberry.argument(description="NAMESPACE:ID, such as wikidata:Q90.")
        ] = None,
        view: ViewArgument = None,
    ) -> Subject | None:
        if (id is None) == (external_id is None):
            raise InvalidInput("Give either `id` or `externalId`.")
        try:
            reference = id if id is not None else external_key(external_id or "")
        except ValueError as error:
            raise InvalidInput(f"externalId: {error}.") from None
        loaders = await open_loaders(info, view)
        found = await or_none(subjects.find_subject(loaders.reading, reference))
        return Subject.of(found, loaders) if found else None

    @resolved("Subjects in order of name, or of how well they fit `search`.")
    async def subjects(
        self,
        info: strawberry.Info,
        search: Annotated[str | None, argument(SubjectFilter, "search")] = None,
        view: ViewArgument = None,
        first: First = None,
        after: After = None,
    ) -> Connection[Subject]:
        which, request = SubjectFilter(search=search), page_request(first, after)
        loaders = (await open_loaders(info, view)).for_page(subjects.LISTING, request)
        return Connection(
            page=once(lambda: subjects.page_of_subjects(loaders.reading, which, request)),
            count=lambda: subjects.count_subjects(loaders.reading, which.search),
            wrap=lambda each: Subject.of(each, loaders),
        )

    @resolved("One particle, whatever its status, or null.")
    async def particle(
        self, info: strawberry.Info, id: IdArgument, view: ViewArgument = None
    ) -> Particle | None:
        loaders = await open_loaders(info, view)
        found = await or_none(particles.find_particle(loaders.reading, id))
        return Particle.of(found, loaders) if found else None

    @resolved("Particles, newest first.")
    async def particles(
        self,
        info: strawberry.Info,
        status: StatusFilter = None,
        view: ViewArgument = None,
        first: First = None,
        after: After = None,
    ) -> Connection[Particle]:
        request = page_request(first, after)
        loaders = (await open_loaders(info, view)).for_page(particles.LISTING, request)
        return Connection(
            page=once(lambda: particles.page_of_particles(loaders.reading, status, request)),
            count=lambda: particles.count_particles(loaders.reading, status),
            wrap=lambda each: Particle.of(each, loaders),
        )


async def or_none(finding: Awaitable[T]) -> T | None:
    try:
        return await finding
    except NotFound:
        return None


def once(read: Callable[[], Coroutine[Any, Any, T]]) -> Callable[[], Awaitable[T]]:
    """Start `read` when it is first needed, and share its result."""
    return cache(lambda: asyncio.create_task(read()))
