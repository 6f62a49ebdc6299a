"""The root fields that find claims which say the same, and link or merge them."""

from datetime import datetime
from typing import Annotated, Self, cast

import strawberry

from claimgraph.api.graphql.fields import about, argument, resolved
from claimgraph.api.graphql.loaders import Loaders
from claimgraph.api.graphql.queries import ViewArgument, open_loaders
from claimgraph.api.graphql.types import Particle
from claimgraph.domain.judging import Verdict
from claimgraph.platform import copies, equivalents
from claimgraph.platform.copies import DedupRequest, UnmergeRequest
from claimgraph.platform.equivalents import (
    DEFAULT_LIMIT,
    DEFAULT_MAX_CALLS,
    DEFAULT_THRESHOLD,
    Likeness,
    SuggestRequest,
)

for _enum in (Likeness, Verdict):
    strawberry.enum(_enum, description=_enum.__doc__)

SubjectId = Annotated[strawberry.ID | None, argument(SuggestRequest, "subject")]
Threshold = Annotated[float, argument(SuggestRequest, "threshold")]
Limit = Annotated[int, argument(SuggestRequest, "limit")]
MaxCalls = Annotated[int, argument(SuggestRequest, "max_calls")]
Reason = Annotated[str | None, argument(DedupRequest, "reason")]


@strawberry.type(description="Two claims that may say the same.")
class LinkSuggestion:
    first: Particle = about("One of them.")
    second: Particle = about("The other.")
    similarity: float = about("The cosine of their embeddings, from 0 to 1.")
    likeness: Likeness = about("Why they are suggested.")
    verdict: Verdict | None = about("Null if no model has read the pair.")
    linked: bool = about("Whether this request linked them.")


@strawberry.type(description="The claims that could be linked as co-evidential.")
class LinkSuggestions:
    suggestions: list[LinkSuggestion] = about("The most similar first.")
    claims_compared: int = about("How many believed, truth-apt claims have a subject in scope.")
    more: bool = about("Whether `limit` left any out.")
    disclosures: list[str] = about("Every cap and gap that applies to the result.")

    @classmethod
    def of(cls, report: equivalents.SuggestReport, loaders: Loaders) -> Self:
        def wrap(each: equivalents.Suggestion) -> LinkSuggestion:
            first, second = Particle.of(each.first, loaders), Particle.of(each.second, loaders)
            return LinkSuggestion(**{**vars(each), "first": first, "second": second})

        return cls(**{**vars(report), "suggestions": list(map(wrap, report.suggestions))})


@strawberry.type(description="A duplicate that stays as it is, as a merge would lose something.")
class SkippedCopy:
    id: strawberry.ID = about("The particle's id.")
    why: str = about("What would be lost.")


@strawberry.type(description="Believed claims that are worded alike and agree in all else.")
class CopyGroup:
    content: str = about("The survivor's wording.")
    subject_ids: list[strawberry.ID] = about("What they are about.")
    survivor_id: strawberry.ID = about("The one that stays.")
    copy_ids: list[strawberry.ID] = about("Those that merge into it.")
    skipped: list[SkippedCopy] = about("Those that do not.")
    event_id: strawberry.ID | None = about("The merge's event. Null until they are merged.")


@strawberry.type(description="The exact duplicates among the claims.")
class DedupReport:
    groups: list[CopyGroup] = about("Those with most to merge first.")
    copies: int = about("How many copies merge, or would.")
    run_id: strawberry.ID | None = about("What undoes all its merges. Null if there were none.")


@strawberry.type(description="A claim that was merged away as a duplicate.")
class UnmergedCopy:
    id: strawberry.ID = about("The particle's id.")
    content: str = about("The claim.")
    survivor_id: strawberry.ID = about("What it was merged into.")
    merge_event_id: strawberry.ID = about("The event of that merge.")
    why: str | None = about("Why it is skipped. Null if it comes back.")


@strawberry.type(description="What undoing merges of duplicates does.")
class UnmergeReport:
    restored: list[UnmergedCopy] = about("The copies that come back.")
    skipped: list[UnmergedCopy] = about("Those that do not.")
    dry_run: bool = about("If true, nothing has changed.")
    event_id: strawberry.ID | None = about("Null if nothing changed.")


@strawberry.type
class EquivalentQueries:
    @resolved("Pairs of claims that share a subject and may say the same.")
    async def link_suggestions(
        self,
        info: strawberry.Info,
        subject_id: SubjectId = None,
        threshold: Threshold = DEFAULT_THRESHOLD,
        limit: Limit = DEFAULT_LIMIT,
        judge: Annotated[bool, argument(SuggestRequest, "judge")] = False,
        max_calls: MaxCalls = DEFAULT_MAX_CALLS,
        view: ViewArgument = None,
    ) -> LinkSuggestions:
        request = SuggestRequest(
            subject=subject_id, threshold=threshold, limit=limit, judge=judge, max_calls=max_calls
        )
        loaders = await open_loaders(info, view)
        report = await equivalents.suggest_links(loaders.ctx, loaders.reading, request)
        return LinkSuggestions.of(report, loaders)

    @resolved("The exact duplicates that `mergeDuplicateClaims` would merge.")
    async def duplicate_claims(
        self, info: strawberry.Info, subject_id: SubjectId = None, view: ViewArgument = None
    ) -> DedupReport:
        reading = (await open_loaders(info, view)).reading
        return cast(
            DedupReport, await copies.find_copies(reading, DedupRequest(subject=subject_id))
        )


@strawberry.type
class EquivalentMutations:
    @resolved("Have the model judge the suggested pairs, and link its paraphrases.")
    async def link_paraphrases(
        self,
        info: strawberry.Info,
        subject_id: SubjectId = None,
        threshold: Threshold = DEFAULT_THRESHOLD,
        limit: Limit = DEFAULT_LIMIT,
        max_calls: MaxCalls = DEFAULT_MAX_CALLS,
    ) -> LinkSuggestions:
        request = SuggestRequest(
            subject=subject_id, threshold=threshold, limit=limit, max_calls=max_calls
        )
        report = await equivalents.link_paraphrases(info.context["ctx"], request, confirmed=True)
        return LinkSuggestions.of(report, await open_loaders(info))

    @resolved("Merge each group of exact duplicates into its survivor.")
    async def merge_duplicate_claims(
        self, info: strawberry.Info, subject_id: SubjectId = None, reason: Reason = None
    ) -> DedupReport:
        request = DedupRequest(subject=subject_id, reason=reason)
        report = await copies.merge_copies(info.context["ctx"], request, confirmed=True)
        return cast(DedupReport, report)

    @resolved("Undo merges of exact duplicates, named by one of `eventId`, `runId` and `since`.")
    async def unmerge_duplicate_claims(
        self,
        info: strawberry.Info,
        event_id: Annotated[strawberry.ID | None, argument(UnmergeRequest, "event")] = None,
        run_id: Annotated[strawberry.ID | None, argument(UnmergeRequest, "run")] = None,
        since: Annotated[datetime | None, argument(UnmergeRequest, "since")] = None,
        until: Annotated[datetime | None, argument(UnmergeRequest, "until")] = None,
        dry_run: Annotated[bool, argument(UnmergeRequest, "dry_run")] = False,
        reason: Reason = None,
    ) -> UnmergeReport:
        request = UnmergeRequest(
            event=event_id, run=run_id, since=since, until=until, dry_run=dry_run, reason=reason
        )
        return cast(UnmergeReport, await copies.unmerge_copies(info.context["ctx"], request))
