"""The checks that need no model."""

import asyncio
from collections.abc import Iterator

from claimgraph.domain.errors import BlobUnavailable
from claimgraph.domain.filing import SCHEMA_VERSION
from claimgraph.domain.lint import UNCALIBRATED_THRESHOLD, Sign
from claimgraph.domain.lint_checks import WORDINGS, Problem, Severity
from claimgraph.platform.conflicts import open_conflicts
from claimgraph.platform.context import Context
from claimgraph.platform.lint.report import Outcome
from claimgraph.platform.quality import DEFAULT_GROUPS, Group, weigh_groups
from claimgraph.platform.views import Reading
from claimgraph.store import lint, quality
from claimgraph.store.lint import Census, Scope


async def check_structure(ctx: Context, reading: Reading, scope: Scope) -> tuple[Census, Outcome]:
    census, (group_count, groups), outcome, *found = await asyncio.gather(
        lint.census(reading, scope),
        _groups(reading, scope),
        _absent_sources(ctx, reading, scope),
        lint.support(reading, scope),
        lint.coverage(reading, scope),
        lint.unfinished(reading, scope),
    )
    outcome.signs += census.signs
    outcome.signs += _distributions(census, group_count, groups)
    outcome.signs += await _conflicts(reading, scope)
    for signs in found:
        outcome.signs += signs
    return census, outcome


def _distributions(census: Census, group_count: int, groups: list[Group]) -> Iterator[Sign]:
    if not census.claims:
        return
    share = census.by_calibration["EXTRACTOR_DIRECT"] / census.claims
    yield Sign(
        Problem.EXTRACTION_QUALITY_REPORT,
        {
            "claims": census.claims,
            "by_calibration_source": dict(census.by_calibration),
            "uncalibrated_share": share,
            "threshold": UNCALIBRATED_THRESHOLD,
            "group_count": group_count,
            "largest_groups": [group.model_dump() for group in groups],
        },
        severity=Severity.WARNING if share > UNCALIBRATED_THRESHOLD else None,
    )
    yield Sign(
        Problem.SCHEMA_VERSION_AUDIT,
        {
            "claims": census.claims,
            "by_schema_version": dict(census.by_version),
            "version": SCHEMA_VERSION,
            "current": census.by_version[SCHEMA_VERSION],
        },
    )


async def _groups(reading: Reading, scope: Scope) -> tuple[int, list[Group]]:
    groups = [each for each in await quality.groups(reading) if scope.meets(each)]
    return len(groups), await weigh_groups(reading, groups[:DEFAULT_GROUPS])


async def _conflicts(reading: Reading, scope: Scope) -> list[Sign]:
    return [
        Sign(
            Problem.CONTRADICTION,
            {
                "conflict_id": conflict.id,
                "sides": len(sides),
                "clashes": sorted({pair.clash for pair in conflict.pairs}),
                "deferred": conflict.deferred,
            },
            tuple(sides),
        )
        for conflict in await open_conflicts(reading)
        if scope.meets(sides := conflict.particle_ids)
    ]


async def _absent_sources(ctx: Context, reading: Reading, scope: Scope) -> Outcome:
    """Bytes can be brought back, so their absence never makes a claim stale."""
    kept = await lint.kept(reading, scope)
    hashes = {each for snapshot in kept for each in snapshot.hashes}
    try:
        missing = await asyncio.to_thread(ctx.blobs.missing, hashes) if hashes else set()
    except BlobUnavailable as error:
        skipped = {WORDINGS[Problem.UNVERIFIED_SOURCE].check_id}
        return Outcome(disclosures=[str(error)], skipped=skipped, failed=True)
    absent = {each.snapshot_id: each for each in kept if missing.intersection(each.hashes)}
    return Outcome(
        [
            Sign(
                Problem.UNVERIFIED_SOURCE,
                {"snapshot_id": id_, "source": absent[id_].name, "claims": len(claim_ids)},
                particle_ids=tuple(claim_ids),
                entry_ids=(absent[id_].entry_id,),
            )
            for id_, claim_ids in (await lint.supported_by(reading, list(absent))).items()
        ]
    )
