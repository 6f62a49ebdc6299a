"""Input types. The request models that they mirror hold the defaults and the checks."""

from datetime import datetime

import strawberry
from strawberry.scalars import JSON

from claimgraph.api.graphql.fields import given
from claimgraph.domain import assertions, claim_filter, view
from claimgraph.domain.claims import Role, Uncertainty


@strawberry.input(description="From `start` up to, but not including, `end`.")
class Period:
    start: datetime = given(view.Period, "start")
    end: datetime = given(view.Period, "end")


@strawberry.input(description="What a claim must have. All that is given must hold.")
class ClaimFilter:
    tags: list[str] | None = given(claim_filter.ClaimFilter, "tags")
    include_ancestors: bool | None = given(claim_filter.ClaimFilter, "include_ancestors")
    predicate: str | None = given(claim_filter.ClaimFilter, "predicate")
    object_eq: str | None = given(claim_filter.ClaimFilter, "object_eq")
    object_gt: str | None = given(claim_filter.ClaimFilter, "object_gt")
    object_lt: str | None = given(claim_filter.ClaimFilter, "object_lt")
    object_contains: str | None = given(claim_filter.ClaimFilter, "object_contains")
    uncertainty_nature: Uncertainty | None = given(claim_filter.ClaimFilter, "uncertainty_nature")
    recency_window_days: int | None = given(claim_filter.ClaimFilter, "recency_window_days")


@strawberry.input(
    description="How the store is seen. Given on a root field, it holds for everything below it."
)
class View:
    as_of: datetime | None = given(view.View, "as_of")
    on: datetime | None = given(view.View, "on")
    during: Period | None = given(view.View, "during")
    lenses: list[str] | None = given(view.View, "lenses")
    min_confidence: float | None = given(view.View, "min_confidence")


@strawberry.input(description="Something that a claim is about.")
class SubjectInput:
    name: str = given(assertions.SubjectInput, "name")
    external_id: str | None = given(assertions.SubjectInput, "external_id")
    role: Role | None = given(assertions.SubjectInput, "role")


@strawberry.input(description="Where a claim comes from: a URI, an excerpt or both.")
class SourceInput:
    uri: str | None = given(assertions.SourceInput, "uri")
    excerpt: str | None = given(assertions.SourceInput, "excerpt")
    published_at: datetime | None = given(assertions.SourceInput, "published_at")


@strawberry.input(description="A claim's predicate and object.")
class TripleInput:
    predicate: str = given(assertions.TripleInput, "predicate")
    object_text: str = given(assertions.TripleInput, "object_text")
    object_number: float | None = given(assertions.TripleInput, "object_number")
    object_unit: str | None = given(assertions.TripleInput, "object_unit")
    object_date: datetime | None = given(assertions.TripleInput, "object_date")


@strawberry.input(description="A claim, with its source or its premises.")
class AssertionInput:
    content: str = given(assertions.AssertionInput, "content")
    subjects: list[SubjectInput] | None = given(assertions.AssertionInput, "subjects")
    confidence: float | None = given(assertions.AssertionInput, "confidence")
    source: SourceInput | None = given(assertions.AssertionInput, "source")
    premises: list[strawberry.ID] | None = given(assertions.AssertionInput, "premises")
    visibility: str | None = given(assertions.AssertionInput, "visibility")
    uncertainty_nature: Uncertainty | None = given(assertions.AssertionInput, "uncertainty_nature")
    valid_from: datetime | None = given(assertions.AssertionInput, "valid_from")
    valid_until: datetime | None = given(assertions.AssertionInput, "valid_until")
    triple: TripleInput | None = given(assertions.AssertionInput, "triple")
    tags: list[str] | None = given(assertions.AssertionInput, "tags")
    properties: JSON | None = given(assertions.AssertionInput, "properties")
