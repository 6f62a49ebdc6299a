"""Looking subjects up in the catalogues, and pinning those that are clear."""

import asyncio
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from pydantic import Field, computed_field

from claimgraph.domain import findings
from claimgraph.domain.authorities import GENERAL, Authority, NameInUse
from claimgraph.domain.base import SHARED, Model, ShortText
from claimgraph.domain.claims import Text
from claimgraph.domain.errors import AuthorityUnavailable
from claimgraph.domain.findings import Finding
from claimgraph.domain.identifying import Grounds
from claimgraph.domain.links import Draft
from claimgraph.domain.records import EventType, LookupOutcome, Subject
from claimgraph.platform.changes import Step, commit_steps
from claimgraph.platform.context import Context
from claimgraph.platform.labels import complete_pins
from claimgraph.platform.subjects import find_subject
from claimgraph.platform.views import Reading, open_view
from claimgraph.resolvers import choice
from claimgraph.resolvers.domains import domains_of
from claimgraph.store import lookups, subjects
from claimgraph.web import CallsSpent

_BATCH = 25
_CLAIMS = 12
_NEIGHBOURS = 20
# After this many failures in a row, an authority is left alone for the rest of the run.
_PATIENCE = 5


class ResolveRequest(Model):
    subjects: tuple[ShortText, ...] = Field((), description="These subjects; by default, all.")
    again: bool = Field(False, description="Also those that an earlier look-up left unpinned.")
    all_labels: bool = Field(False, description="Also names known only under private labels.")
    max_calls: int | None = Field(None, ge=0, description="Stop after this many requests.")
    reason: Text | None = Field(None, description="Why, for the event log.")
    dry_run: bool = Field(False, description="Look the names up, and store nothing.")


class Resolution(Model):
    subject_id: str
    name: str
    authority: str
    outcome: LookupOutcome
    external_id: str | None
    confidence: float | None
    why: str


class ResolveReport(Model):
    results: list[Resolution]
    # Subjects that were not reached.
    remaining: int
    calls: int
    failed: bool
    event_ids: list[str]
    disclosures: list[str]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def counts(self) -> dict[str, int]:
        found = Counter(result.outcome for result in self.results)
        return {outcome.lower(): found[outcome] for outcome in LookupOutcome}


# Whether a subject's name may be sent to an authority.
Permission = Callable[[str, Authority], bool]


async def resolve(ctx: Context, request: ResolveRequest) -> ResolveReport:
    """Work the backlog. Calling this is the consent that sending names outside needs."""
    reading = await open_view(ctx)
    ids = [(await find_subject(reading, text)).id for text in request.subjects] or None
    if ids:
        request = request.model_copy(update={"again": True})
    calls_before = ctx.web.calls
    with ctx.web.limited(request.max_calls):
        pins = await complete_pins(ctx, ids, request.all_labels, request.reason, request.dry_run)
        notes = [*pins.summary, *pins.disclosures]
        waiting = await lookups.backlog(await open_view(ctx), ids, request.again)
        if not (request.all_labels or ids):
            shared = {id_: labels for id_, labels in waiting.items() if SHARED in labels}
            if private := len(waiting) - len(shared):
                notes.append(f"Names under private labels that were not sent: {private:,}.")
            waiting = shared
        report = await work_through(ctx, waiting, request, lambda *_: True)
    update = {
        "disclosures": notes + report.disclosures,
        "calls": ctx.web.calls - calls_before,
        "failed": report.failed or pins.failed,
    }
    return report.model_copy(update=update)


async def work_through(
    ctx: Context, waiting: Mapping[str, Sequence[str]], request: ResolveRequest, may: Permission
) -> ResolveReport:
    """Look up each subject, given by id with its labels, and commit the findings in batches."""
    run, queue, calls_before = _Run(ctx, request, may), list(waiting.items()), ctx.web.calls
    with ctx.reporter.progress("Looking up", len(queue)) as advance:
        for start in range(0, len(queue), _BATCH):
            reading, found = await open_view(ctx), []
            for subject_id, labels in queue[start : start + _BATCH]:
                if not run.stopped:
                    found += await run.look_up(reading, subject_id, labels)
                advance(1)
            await run.commit(found)
            if run.stopped:
                break
    return ResolveReport(
        results=run.results,
        remaining=len(queue) - run.reached,
        calls=ctx.web.calls - calls_before,
        failed=run.failed,
        event_ids=run.event_ids,
        disclosures=list(run.notes),
    )


class _Run:
    def __init__(self, ctx: Context, request: ResolveRequest, may: Permission) -> None:
        self._ctx, self._request, self._may = ctx, request, may
        self._failures: Counter[str] = Counter()
        self.results: list[Resolution] = []
        self.event_ids: list[str] = []
        self.notes: dict[str, None] = {}
        self.reached = 0
        self.failed = self.stopped = self._out_of_calls = False

    async def look_up(
        self, whole: Reading, subject_id: str, labels: Sequence[str]
    ) -> list[tuple[Subject, Finding]]:
        """Ask the specialists first, and stop at the first authority that is sure."""
        # A pin that everyone sees must not rest on claims that only some may see.
        visible = (SHARED,) if SHARED in labels else (SHARED, *labels)
        reading = whole.under_labels(*visible)
        subject = (await subjects.by_id(reading, [subject_id])).get(subject_id)
        if subject is None:
            return []
        claims, around, dossiers = await asyncio.gather(
            subjects.samples(reading, [subject_id], _CLAIMS),
            lookups.surroundings(reading, subject_id, _NEIGHBOURS),
            subjects.dossiers(reading, [subject_id]),
        )
        use = NameInUse(
            subject.canonical_name,
            tuple(subject.aliases),
            tuple(claims[subject_id]),
            tuple(around.neighbours),
            subject.subject_class,
        )
        dossier, domains = dossiers[subject_id], domains_of(use, around.source_types)
        settled = {x.authority for x in dossier.lookups if x.outcome is not LookupOutcome.PENDING}
        found = []
        for authority in sorted(self._ctx.authorities(), key=lambda a: GENERAL in a.domains):
            wanted = self._request.again or authority.name not in settled
            if wanted and authority.domains & domains and self._may(subject_id, authority):
                finding = await self._ask(authority, subject_id, use)
                found.append((subject, finding))
                if finding.chosen or self.stopped:
                    break
        self.reached += not self._out_of_calls
        return found

    async def _ask(self, authority: Authority, subject_id: str, use: NameInUse) -> Finding:
        ctx, chosen = self._ctx, None
        why = authority.unusable or self._given_up_on(authority)
        if why:
            self.notes[why] = None
        else:
            try:
                candidates = await asyncio.to_thread(authority.search, use.name)
                chosen = await choice.choose(use, candidates, ctx.embedder, ctx.model)
                why, self._failures[authority.name] = chosen.why, 0
            except CallsSpent as error:
                why, self.stopped, self._out_of_calls = str(error), True, True
                self.notes[f"{error} Run it again for the rest."] = None
            except AuthorityUnavailable as error:
                why, self.failed = str(error), True
                self._failures[authority.name] += 1
                # Every name goes to a general authority, so without it there is no going on.
                if GENERAL in authority.domains and (note := self._given_up_on(authority)):
                    self.notes[note], self.stopped = None, True
        chances = dict(chosen.ranked) if chosen else {}
        grounds = Grounds(
            ctx.actor,
            ctx.clock(),
            why,
            confidence=chances[chosen.chosen] if chosen and chosen.chosen else 0,
            resolver=f"{authority.name} {authority.version}, choice {choice.VERSION}",
        )
        return Finding(subject_id, authority.name, authority.namespaces, grounds, chosen)

    def _given_up_on(self, authority: Authority) -> str | None:
        if self._failures[authority.name] < _PATIENCE:
            return None
        return f"{authority.name} failed {_PATIENCE} times in a row, and was not asked again."

    async def commit(self, found: Sequence[tuple[Subject, Finding]]) -> None:
        outcomes: dict[int, tuple[LookupOutcome, str]] = {}

        def step(place: int, finding: Finding) -> Step:
            def apply(draft: Draft) -> None:
                outcomes[place] = findings.record(draft, finding)

            keys = [finding.chosen.key, *finding.chosen.same_as] if finding.chosen else []
            return Step(apply, [finding.subject_id], keys, with_claims=bool(keys))

        steps = [step(place, finding) for place, (_, finding) in enumerate(found)]
        request = self._request
        change = await commit_steps(
            self._ctx, EventType.SUBJECTS_RESOLVED, steps, request.reason, request.dry_run
        )
        self.event_ids += [change.event_id] if change.event_id else []
        for place, (subject, finding) in enumerate(found):
            outcome, why = outcomes[place]
            pinned = finding.chosen if outcome is LookupOutcome.PINNED else None
            self.results.append(
                Resolution(
                    subject_id=subject.id,
                    name=subject.canonical_name,
                    authority=finding.authority,
                    outcome=outcome,
                    external_id=pinned.key if pinned else None,
                    confidence=finding.grounds.confidence if pinned else None,
                    why=why,
                )
            )
