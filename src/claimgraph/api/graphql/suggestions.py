"""The root fields that suggest merges and splits, and match names against subjects."""

from typing import Annotated, cast

import strawberry

from claimgraph.api.graphql.fields import about, argument, given, plain, resolved
from claimgraph.api.graphql.loaders import Loaders
from claimgraph.api.graphql.queries import ViewArgument, open_loaders
from claimgraph.api.graphql.types import Subject
from claimgraph.domain import records
from claimgraph.domain.duplicates import EvidenceKind
from claimgraph.domain.matching import MatchQuery
from claimgraph.platform import duplicates, matching, splits
from claimgraph.platform.duplicates import DuplicatesRequest
from claimgraph.platform.matching import MatchRequest
from claimgraph.platform.splits import SplitsRequest

strawberry.enum(EvidenceKind, description=EvidenceKind.__doc__)

_SCORE = "From 0 to 1. It orders the list, and is not a probability."
_DISCLOSURES = "Every cap and sample that applies to the result."


@strawberry.type(description="A reason to think that two subjects are one, or are not.")
class DuplicateEvidence:
    kind: EvidenceKind = about("What it rests on.")
    weight: float = about("From -1 to 1. Below 0, it speaks against a merge.")
    text: str = about("The reason, in words.")


@strawberry.type(description="Two subjects that may be one thing.")
class DuplicatePair:
    score: float = about(_SCORE)
    source: Subject = about("The one to merge away.")
    target: Subject = about("The one to keep.")
    why_target: str = about("Why that one should be kept.")
    evidence: list[DuplicateEvidence] = about("What speaks for and against a merge.")
    merge_command: str = about("The command that merges them.")
    distinct_command: str = about("The command that records that they differ.")


@strawberry.type(description="The subjects that may be duplicates.")
class DuplicatesReport:
    pairs: list[DuplicatePair] = about("The likeliest first.")
    subjects_compared: int = about("How many subjects are in view.")
    disclosures: list[str] = about(_DISCLOSURES)


@strawberry.type(description="Claims of one subject that belong together.")
class ClaimGroup:
    particle_ids: list[strawberry.ID] = about("The claims, the most typical first.")
    sample: str = about("The most typical claim.")
    words: list[str] = about("Words that tell the group from the others.")
    command: str | None = about("The command that splits it off. Null for the group that stays.")


@strawberry.type(description="A subject that may be several things.")
class SplitSuggestion:
    score: float = about(_SCORE)
    subject: Subject = about("The subject.")
    claims_read: int = about("How many of its claims were read. The groups hold only those.")
    groups: list[ClaimGroup] = about("The proposed groups, the largest first.")


@strawberry.type(description="The subjects that may need splitting.")
class SplitsReport:
    suggestions: list[SplitSuggestion] = about("The clearest first.")
    subjects_examined: int = about("How many subjects had their claims read.")
    next_skip: int | None = about("The `skip` with which to go on. Null if no subject remains.")
    disclosures: list[str] = about(_DISCLOSURES)


@strawberry.input(description="Something to find among the subjects.")
class MatchInput:
    text: str | None = given(MatchQuery, "text")
    external_ids: list[str] | None = given(MatchQuery, "external_ids")
    classes: list[str] | None = given(MatchQuery, "classes")
    include_unclassed: bool | None = given(MatchQuery, "include_unclassed")
    context: str | None = given(MatchQuery, "context")
    limit: int | None = given(MatchQuery, "limit")


@strawberry.type(description="A subject that a name may stand for.")
class MatchCandidate:
    score: float = about("From 0 to 100, which only an id earns.")
    match: bool = about("Whether it is clearly the one. Never true among namesakes.")
    subject: Subject = about("The subject.")


@strawberry.type(description="The answer to one query.")
class MatchResult:
    text: str = about("The query's text.")
    candidates: list[MatchCandidate] = about("The best first.")
    more: bool = about("Whether `limit` left out other candidates.")


@strawberry.type
class SuggestionQueries:
    @resolved("Pairs of subjects that may be one thing, with the evidence.")
    async def duplicate_subjects(
        self,
        info: strawberry.Info,
        limit: Annotated[int, argument(DuplicatesRequest, "limit")] = duplicates.DEFAULT_LIMIT,
        min_score: Annotated[
            float, argument(DuplicatesRequest, "min_score")
        ] = duplicates.DEFAULT_MIN_SCORE,
        view: ViewArgument = None,
    ) -> DuplicatesReport:
        request = DuplicatesRequest(limit=limit, min_score=min_score)
        loaders = await open_loaders(info, view)
        report = await duplicates.find_duplicates(loaders.reading, request)
        pairs = [
            DuplicatePair(
                score=pair.score,
                source=_subject(pair.source, loaders),
                target=_subject(pair.target, loaders),
                why_target=pair.why_target,
                evidence=cast(list[DuplicateEvidence], pair.evidence),
                merge_command=pair.merge_command,
                distinct_command=pair.distinct_command,
            )
            for pair in report.pairs
        ]
        return DuplicatesReport(**{**vars(report), "pairs": pairs})

    @resolved("Subjects whose claims fall into unrelated groups, with the groups.")
    async def split_suggestions(
        self,
        info: strawberry.Info,
        subject_id: Annotated[strawberry.ID | None, argument(SplitsRequest, "subject")] = None,
        limit: Annotated[int, argument(SplitsRequest, "limit")] = splits.DEFAULT_LIMIT,
        min_score: Annotated[
            float, argument(SplitsRequest, "min_score")
        ] = splits.DEFAULT_MIN_SCORE,
        max_claims: Annotated[
            int, argument(SplitsRequest, "max_claims")
        ] = splits.DEFAULT_MAX_CLAIMS,
        skip: Annotated[int, argument(SplitsRequest, "skip")] = 0,
        view: ViewArgument = None,
    ) -> SplitsReport:
        request = SplitsRequest(
            subject=subject_id, limit=limit, min_score=min_score, max_claims=max_claims, skip=skip
        )
        loaders = await open_loaders(info, view)
        report = await splits.suggest_splits(loaders.ctx, loaders.reading, request)
        suggestions = [
            SplitSuggestion(**{**vars(each), "subject": _subject(each.subject, loaders)})
            for each in report.suggestions
        ]
        return SplitsReport(**{**vars(report), "suggestions": suggestions})

    @resolved("The subjects that names or ids may stand for, as `/reconcile` finds them.")
    async def match_subjects(
        self,
        info: strawberry.Info,
        queries: Annotated[list[MatchInput], argument(MatchRequest, "queries")],
        view: ViewArgument = None,
    ) -> list[MatchResult]:
        stated = [{k: v for k, v in each.items() if v is not None} for each in plain(queries)]
        request = MatchRequest.model_validate({"queries": stated})
        loaders = await open_loaders(info, view)
        return [
            MatchResult(
                text=result.text,
                candidates=[
                    MatchCandidate(
                        score=each.score,
                        match=each.match,
                        subject=_subject(each.subject, loaders),
                    )
                    for each in result.candidates
                ],
                more=result.more,
            )
            for result in await matching.match_subjects(loaders.reading, request)
        ]


def _subject(listed: records.Subject, loaders: Loaders) -> Subject:
    fields = {name: getattr(listed, name) for name in records.Subject.model_fields}
    return Subject(loaders=loaders, **fields)
