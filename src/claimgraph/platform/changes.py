"""Committing changes to subjects: all of them or none, with one event, or as a dry run."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from claimgraph.domain.base import Model
from claimgraph.domain.errors import ClaimgraphError
from claimgraph.domain.links import Draft
from claimgraph.domain.records import EventType, Particle
from claimgraph.platform.checking import CheckReport, check_conflicts
from claimgraph.platform.context import Context
from claimgraph.platform.subjects import ListedSubject, listed
from claimgraph.platform.views import Reading, open_view
from claimgraph.store import ledger, links, particles, subjects

_SHOWN = 100


@dataclass(frozen=True, slots=True)
class Step:
    """One change to a draft, and what the draft must hold for it. It may be run more than once."""

    apply: Callable[[Draft], str | None]
    subject_ids: Sequence[str]
    external_keys: Sequence[str] = ()
    with_claims: bool = False
    # By id, the name of any subject that it brings into being.
    new_subjects: Mapping[str, str] = field(default_factory=dict)
    # For a merge that it takes back: the subject that was merged away, and when.
    unmerged: tuple[str, datetime] | None = None
    # Put before a refusal, to say which of several steps it was.
    place: str = ""


class Change(Model):
    dry_run: bool
    # None if nothing was written. `subjects undo` takes it.
    event_id: str | None
    summary: list[str]
    before: list[ListedSubject]
    after: list[ListedSubject]
    # Claims that came while two subjects were one. They stay with the survivor.
    undecided: list[Particle]
    disclosures: list[str]
    # Whether a catalogue failed to answer, so that only part of the work was done.
    failed: bool = False
    # None if no claim was refiled, or in a dry run.
    conflicts: CheckReport | None = None


async def commit_steps(
    ctx: Context,
    event_type: EventType,
    steps: Sequence[Step],
    reason: str | None = None,
    dry_run: bool = False,
) -> Change:
    """Claims that the steps refile are then checked for conflicts under their new subjects."""
    vantage = (await open_view(ctx)).vantage
    change = await ledger.commit(
        ctx.graph,
        event_type,
        ctx.actor,
        lambda write: _apply(write, write.view(vantage), steps, ctx.actor),
        reason,
        dry_run,
    )
    if dry_run:
        return change.model_copy(update={"dry_run": True, "event_id": None})
    if not any(step.with_claims for step in steps):
        return change
    return change.model_copy(update={"conflicts": await check_conflicts(ctx)})


async def _apply(
    write: ledger.Write, reading: Reading, steps: Sequence[Step], actor: str
) -> Change:
    named = ledger.unique(id_ for step in steps for id_ in step.subject_ids)
    keys = (key for step in steps for key in step.external_keys)
    loaded = await links.load(write, named, keys, any(step.with_claims for step in steps))
    draft = loaded.draft
    involved = ledger.unique([*named, *map(draft.survivor, named)])
    unmerged = {draft.survivor(s.unmerged[0]): s.unmerged[1] for s in steps if s.unmerged}

    summary = [line for step in steps if (line := _run(step, draft))]
    new = {id_: name for step in steps for id_, name in step.new_subjects.items()}
    involved = ledger.unique([*involved, *new, *map(draft.survivor, named)])
    before = await _states(reading, involved)
    if new:
        await subjects.create(write, new, actor)
    changed = await links.save(write, loaded)
    await subjects.refresh_copies(write, changed)

    later = [
        particle_id
        for survivor, since in unmerged.items()
        for particle_id in await subjects.claims_since(reading, survivor, since)
    ]
    caps = {"subjects": len(involved), "undecided claims": len(later)}
    return Change(
        dry_run=False,
        event_id=write.event_id if changed else None,
        summary=summary,
        before=before,
        after=await _states(reading, involved),
        undecided=list((await particles.by_id(reading, later[:_SHOWN])).values()),
        disclosures=[
            f"Only {_SHOWN} of the {number:,} {what} are listed."
            for what, number in caps.items()
            if number > _SHOWN
        ],
    )


def _run(step: Step, draft: Draft) -> str | None:
    try:
        return step.apply(draft)
    except ClaimgraphError as error:
        raise error.at(step.place) from None


async def _states(reading: Reading, ids: Sequence[str]) -> list[ListedSubject]:
    return await listed(reading, (await subjects.by_id(reading, ids[:_SHOWN])).values())
