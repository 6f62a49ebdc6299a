"""The extraction-quality dashboard."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence

from pydantic import Field

from claimgraph.domain.base import Model
from claimgraph.domain.limits import MAX_PAGE_SIZE
from claimgraph.domain.lint_checks import Problem
from claimgraph.domain.status import Status, StatusReason
from claimgraph.domain.view import View
from claimgraph.platform.conflicts import open_conflicts
from claimgraph.platform.context import Context
from claimgraph.platform.groups import evidence_on
from claimgraph.platform.views import Reading, open_view
from claimgraph.store import lint, quality
from claimgraph.store.quality import Cohort

DEFAULT_GROUPS = 10
NO_HISTORY = (
    "Whether a source is extracted, and whether a claim is checked for conflicts, have no history: "
    "they are shown as they stand now."
)
_BANDS = 10


class QualityRequest(Model):
    groups: int = Field(
        DEFAULT_GROUPS, ge=0, le=MAX_PAGE_SIZE, description="List this many co-evidential groups."
    )


class StatusCount(Model):
    status: Status
    reason: StatusReason | None
    claims: int


class Share(Model):
    """The believed claims that have one extractor, model or calibration source."""

    # None for those that have none, such as direct assertions.
    name: str | None
    claims: int
    mean_confidence: float
    with_triple: int
    with_subject: int
    with_quote: int


class Band(Model):
    """How many believed claims have a confidence from `low` up to `high`."""

    low: float
    high: float
    stated: int
    effective: int


class Member(Model):
    id: str
    content: str
    confidence: float
    effective_confidence: float


class Group(Model):
    merged_confidence: float
    members: list[Member]


class QualityReport(Model):
    believed: int
    with_triple: int
    with_subject: int
    with_quote: int
    unchecked: int
    open_conflicts: int
    pending_sources: int
    failed_sources: int
    by_status: list[StatusCount]
    by_extractor: list[Share]
    by_model: list[Share]
    by_calibration_source: list[Share]
    confidence: list[Band]
    group_count: int
    groups: list[Group]
    disclosures: list[str]


async def measure_quality(ctx: Context, request: QualityRequest, view: View) -> QualityReport:
    reading = await open_view(ctx, view)
    cohorts, statuses, effective, unfinished, conflicts, groups = await asyncio.gather(
        quality.cohorts(reading),
        quality.statuses(reading),
        quality.effective_bands(reading),
        lint.unfinished(reading, lint.WHOLE_STORE),
        open_conflicts(reading),
        quality.groups(reading),
    )
    sources = Counter(problem for problem, _ in {(s.problem, s.entry_ids) for s in unfinished})
    disclosures = [NO_HISTORY] if view.as_of else []
    if len(groups) > request.groups:
        disclosures.append(
            f"Only the largest {request.groups:,} of {len(groups):,} groups are listed."
        )
    return QualityReport(
        believed=sum(each.total for each in cohorts),
        **_coverage(cohorts),
        unchecked=sum(each.total for each in cohorts if each.unchecked),
        open_conflicts=len(conflicts),
        pending_sources=sources[Problem.PENDING_EXTRACTION],
        failed_sources=sources[Problem.FAILED_EXTRACTION],
        by_status=[
            StatusCount(status=status, reason=reason, claims=claims)
            for status, reason, claims in sorted(statuses, key=lambda row: (row[0], row[1] or ""))
        ],
        by_extractor=_shares(cohorts, lambda each: each.extractor),
        by_model=_shares(cohorts, lambda each: each.model),
        by_calibration_source=_shares(cohorts, lambda each: each.calibration),
        confidence=_bands(cohorts, effective),
        group_count=len(groups),
        groups=await weigh_groups(reading, groups[: request.groups]),
        disclosures=disclosures,
    )


async def weigh_groups(reading: Reading, groups: Sequence[Sequence[str]]) -> list[Group]:
    """What each member is worth alone, and what they are worth together."""
    evidence = await evidence_on(reading, [id_ for group in groups for id_ in group])
    found = evidence.particles
    return [
        Group(
            merged_confidence=evidence.merged(group, reading.vantage.trust),
            members=[
                Member(**found[id_].model_dump(include=set(Member.model_fields)))
                for id_ in group
                if id_ in found
            ],
        )
        for group in groups
    ]


def _coverage(cohorts: Sequence[Cohort]) -> dict[str, int]:
    return {
        "with_triple": sum(each.total for each in cohorts if each.triple),
        "with_subject": sum(each.total for each in cohorts if each.subject),
        "with_quote": sum(each.total for each in cohorts if each.quote),
    }


def _shares(cohorts: Sequence[Cohort], name_of: Callable[[Cohort], str | None]) -> list[Share]:
    by_name = defaultdict(list)
    for cohort in cohorts:
        by_name[name_of(cohort)].append(cohort)

    def share(name: str | None, alike: Sequence[Cohort]) -> Share:
        claims = sum(each.total for each in alike)
        mean = round(sum(each.confidence for each in alike) / claims, 6)
        return Share(name=name, claims=claims, mean_confidence=mean, **_coverage(alike))

    shares = (share(name, alike) for name, alike in by_name.items())
    return sorted(shares, key=lambda each: (-each.claims, each.name or ""))


def _bands(cohorts: Sequence[Cohort], effective: Mapping[int, int]) -> list[Band]:
    return [
        Band(
            low=band / _BANDS,
            high=(band + 1) / _BANDS,
            stated=sum(each.total for each in cohorts if each.band == band),
            effective=effective.get(band, 0),
        )
        for band in range(_BANDS)
    ]
