"""Running the checks, with or without the fixes."""

from claimgraph.domain.lint_checks import Problem
from claimgraph.domain.view import View
from claimgraph.platform.checking import check_conflicts, unchecked_note
from claimgraph.platform.context import Context
from claimgraph.platform.corpus import find_snapshot
from claimgraph.platform.lint.fixing import mark_stale
from claimgraph.platform.lint.granularity import check_granularity
from claimgraph.platform.lint.report import (
    Fixes,
    LintReport,
    LintRequest,
    Outcome,
    list_findings,
    summarise,
)
from claimgraph.platform.lint.semantic import check_links, find_contradictions
from claimgraph.platform.lint.structural import check_structure
from claimgraph.platform.quality import NO_HISTORY
from claimgraph.platform.subjects import find_subject
from claimgraph.platform.views import Reading, open_view
from claimgraph.store.lint import WHOLE_STORE, Scope, scope_of

PRESENT_ONLY = "No model looked for contradictions, as it judges only the present."


async def lint(ctx: Context, request: LintRequest, view: View) -> LintReport:
    """Report what is wrong, and change no belief."""
    reading = await open_view(ctx, view)
    scope = await _scope(reading, request)
    outcome = Outcome(disclosures=[NO_HISTORY] if view.as_of else [])
    if request.semantic and view.as_of:
        outcome.disclosures.append(PRESENT_ONLY)
    elif request.semantic:
        outcome.add(await find_contradictions(ctx, reading, scope, request.max_calls))
    return await _report(ctx, reading, request, scope, outcome, view)


async def fix(ctx: Context, request: LintRequest, confirmed: bool = False) -> LintReport:
    """Mark claims stale and check the unchecked. Reports what was fixed, and what is left."""
    scope = await _scope(await open_view(ctx), request)
    fixed = await mark_stale(ctx, scope)
    checked = await check_conflicts(ctx, confirmed)
    outcome = Outcome(fixed.signs, list(checked.disclosures))
    if request.semantic:
        reading = await open_view(ctx)
        outcome.add(await find_contradictions(ctx, reading, scope, request.max_calls, opening=True))
    fixes = Fixes(staled=+fixed.staled, cascaded=fixed.cascaded, conflicts=checked)
    return await _report(ctx, await open_view(ctx), request, scope, outcome, View(), fixes)


async def _scope(reading: Reading, request: LintRequest) -> Scope:
    entry_ids = [(await find_snapshot(reading, each)).entry.id for each in request.entries]
    subject_ids = [(await find_subject(reading, each)).id for each in request.subjects]
    if not (entry_ids or subject_ids):
        return WHOLE_STORE
    return await scope_of(reading, sorted(set(entry_ids)), sorted(set(subject_ids)))


async def _report(
    ctx: Context,
    reading: Reading,
    request: LintRequest,
    scope: Scope,
    outcome: Outcome,
    view: View,
    fixes: Fixes | None = None,
) -> LintReport:
    census, structural = await check_structure(ctx, reading, scope)
    outcome.add(structural)
    if request.semantic:
        outcome.add(await check_granularity(ctx, reading, scope, request.max_calls))
        outcome.add(await check_links(ctx, reading, scope))
    else:
        outcome.skipped |= {"L-SEM-02", "L-SEM-03"}
        outcome.disclosures.append(
            "L-SEM-02 and L-SEM-03 run only with `--semantic`. Without it, L-SEM-01 lists the "
            "conflicts that are already open."
        )
    if census.unchecked:
        outcome.disclosures.append(unchecked_note(census.unchecked))
        if census.unchecked == census.claims and not any(
            sign.problem in (Problem.CONTRADICTION, Problem.CONTRADICTION_CANDIDATE)
            for sign in outcome.signs
        ):
            outcome.skipped.add("L-SEM-01")

    summary = summarise(outcome.signs, outcome.skipped)
    findings, particles = await list_findings(reading, outcome.signs, request.limit)
    if len(findings) < len(outcome.signs):
        outcome.disclosures.append(
            f"Only {len(findings):,} of the {len(outcome.signs):,} findings are listed, at most "
            f"{request.limit:,} of each type. Raise `--limit` for more."
        )
    return LintReport(
        ran_at=ctx.clock(),
        as_of=view.as_of,
        scope=request.scope,
        claims_examined=census.claims,
        unchecked_claims=census.unchecked,
        findings=findings,
        summary=summary,
        particles=particles,
        fixes=fixes,
        disclosures=outcome.disclosures,
        failed=outcome.failed,
    )
