"""The root fields for lint, quality and the curation queue."""

from typing import Annotated, Any, cast

import strawberry

from claimgraph.api.graphql import inputs
from claimgraph.api.graphql import upkeep_types as types
from claimgraph.api.graphql.fields import argument, given, plain, resolved
from claimgraph.api.graphql.loaders import Loaders
from claimgraph.api.graphql.queries import ViewArgument, open_loaders
from claimgraph.domain.cards import CardKind, Gesture
from claimgraph.domain.lint_checks import CHECKS
from claimgraph.domain.view import View
from claimgraph.platform import lint, quality
from claimgraph.platform.lint import LintRequest
from claimgraph.platform.quality import QualityRequest
from claimgraph.platform.queue.gestures import GestureRequest, apply_gesture
from claimgraph.platform.queue.ranking import QueueRequest, rank_cards


@strawberry.input(description="What lint looks at, and how much it lists.")
class LintInput:
    entries: list[strawberry.ID] | None = given(LintRequest, "entries")
    subjects: list[str] | None = given(LintRequest, "subjects")
    semantic: bool | None = given(LintRequest, "semantic")
    max_calls: int | None = given(LintRequest, "max_calls")
    limit: int | None = given(LintRequest, "limit")


@strawberry.input(description="Which cards to list.")
class QueueInput:
    limit: int | None = given(QueueRequest, "limit")
    kinds: list[CardKind] | None = given(QueueRequest, "kinds")
    semantic: bool | None = given(QueueRequest, "semantic")
    max_calls: int | None = given(QueueRequest, "max_calls")
    handled: bool | None = given(QueueRequest, "handled")


@strawberry.input(description="A gesture on a card.")
class GestureInput:
    gesture: Gesture = given(GestureRequest, "gesture")
    key: str = given(GestureRequest, "key")
    reason: str | None = given(GestureRequest, "reason")
    days: int | None = given(GestureRequest, "days")
    subject: str | None = given(GestureRequest, "subject")
    create: bool | None = given(GestureRequest, "create")
    lenses: list[str] | None = given(GestureRequest, "lenses")


LintArgument = Annotated[
    LintInput | None, strawberry.argument(description="By default, the whole store.")
]


@strawberry.type
class UpkeepQueries:
    @resolved("Stale, unsupported and conflicting claims, and gaps in coverage.")
    async def lint(
        self, info: strawberry.Info, input: LintArgument = None, view: ViewArgument = None
    ) -> types.LintReport:
        report = await lint.lint(info.context["ctx"], LintRequest(**_stated(input)), _view(view))
        return _lint_report(report, await open_loaders(info, view))

    @resolved("The claims, counted by origin, confidence and completeness.")
    async def quality(
        self,
        info: strawberry.Info,
        groups: Annotated[int, argument(QualityRequest, "groups")] = quality.DEFAULT_GROUPS,
        view: ViewArgument = None,
    ) -> types.QualityReport:
        request = QualityRequest(groups=groups)
        report = await quality.measure_quality(info.context["ctx"], request, _view(view))
        return cast(types.QualityReport, report)

    @resolved("What needs a curator, the highest leverage first.")
    async def curation_queue(
        self,
        info: strawberry.Info,
        input: Annotated[
            QueueInput | None, strawberry.argument(description="By default, the first of any kind.")
        ] = None,
        view: ViewArgument = None,
    ) -> types.CurationQueue:
        found = await rank_cards(info.context["ctx"], QueueRequest(**_stated(input)), _view(view))
        loaders = await open_loaders(info, view)
        return types.CurationQueue(
            cards=[
                types.Card(loaders=loaders, **card.model_dump(exclude={"particles", "subjects"}))
                for card in found.cards
            ],
            by_kind=[types.CardCount(kind=k, count=_number(n)) for k, n in found.by_kind.items()],
            **found.model_dump(include={"total", "handled", "disclosures", "failed"}),
        )


@strawberry.type
class UpkeepMutations:
    @resolved(
        "Mark stale the claims that have expired or lost their source or a premise, check the "
        "unchecked claims for conflicts, and report what was fixed and what is left."
    )
    async def fix_lint(self, info: strawberry.Info, input: LintArgument = None) -> types.LintReport:
        report = await lint.fix(info.context["ctx"], LintRequest(**_stated(input)))
        return _lint_report(report, await open_loaders(info))

    @resolved("Make one of a card's gestures.")
    async def apply_gesture(
        self,
        info: strawberry.Info,
        input: Annotated[GestureInput, strawberry.argument(description="The gesture.")],
    ) -> types.AppliedGesture:
        request = GestureRequest(**_stated(input))
        done = await apply_gesture(info.context["ctx"], request, confirmed=True)
        return cast(types.AppliedGesture, done)


def _stated(input: object) -> dict[str, Any]:
    return {name: value for name, value in plain(input or {}).items() if value is not None}


def _view(view: inputs.View | None) -> View:
    return View(**_stated(view))


def _number(count: int | str) -> int | None:
    return count if isinstance(count, int) else None


def _lint_report(report: lint.LintReport, loaders: Loaders) -> types.LintReport:
    summary, fixes = report.summary, report.fixes
    return types.LintReport(
        findings=[types.LintFinding(loaders=loaders, **dict(each)) for each in report.findings],
        checks=[
            types.LintCheck(id=id_, name=CHECKS[id_], count=_number(count))
            for id_, count in summary.by_check.items()
        ],
        by_severity=[
            types.SeverityCount(severity=s, count=n) for s, n in summary.by_severity.items()
        ],
        fixes=types.LintFixes(
            staled=[types.StaleCount(reason=r, count=n) for r, n in fixes.staled.items()],
            cascaded=fixes.cascaded,
            conflicts_opened=fixes.conflicts.opened,
        )
        if fixes
        else None,
        **report.model_dump(exclude={"as_of", "findings", "summary", "particles", "fixes"}),
    )
