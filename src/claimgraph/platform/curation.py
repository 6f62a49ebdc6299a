"""Carrying out a curator's decisions about subjects."""

from collections.abc import Sequence
from dataclasses import replace
from typing import BinaryIO, assert_never
from uuid import uuid4

from pydantic import Field

from claimgraph.documents.decoding import decode
from claimgraph.domain import decisions as d
from claimgraph.domain import identifying, regrouping
from claimgraph.domain.base import Model
from claimgraph.domain.claims import Text
from claimgraph.domain.errors import ClaimgraphError, InvalidInput, NotAllowed
from claimgraph.domain.identifying import Grounds
from claimgraph.domain.limits import MAX_DECISIONS, MAX_SHEET_BYTES
from claimgraph.domain.links import BETWEEN_SUBJECTS, Draft, LinkKind
from claimgraph.domain.names import name_key
from claimgraph.domain.records import EventType, Subject
from claimgraph.domain.sheets import read_sheet
from claimgraph.platform.catalogues import Verified, verify
from claimgraph.platform.changes import Change, Step, commit_steps
from claimgraph.platform.context import Context
from claimgraph.platform.events import show_event
from claimgraph.platform.listings import collect
from claimgraph.platform.particles import find_particle
from claimgraph.platform.references import CHOICES, the_one
from claimgraph.platform.subjects import (
    SubjectFilter,
    find_subject,
    page_of_subjects,
    read_reference,
)
from claimgraph.platform.views import Reading, open_view
from claimgraph.store import links, subjects


class CurateRequest(Model):
    decisions: tuple[d.AnyDecision, ...] = Field(
        min_length=1,
        max_length=MAX_DECISIONS,
        description="Applied in order, all or none. Names mean what they meant before the first.",
    )
    # What to call each decision in a refusal, such as its line in a sheet.
    places: tuple[str, ...] = ()
    reason: Text | None = Field(None, description="Why, for the event log.")
    dry_run: bool = Field(False, description="Show the effect, and change nothing.")


def sheet_request(file: BinaryIO, reason: str | None) -> CurateRequest:
    """The decisions in a CSV file."""
    data = file.read(MAX_SHEET_BYTES + 1)
    if len(data) > MAX_SHEET_BYTES:
        raise InvalidInput(f"The sheet is larger than the limit of {MAX_SHEET_BYTES:,} bytes.")
    by_line = read_sheet(decode(data))
    places = tuple(f"Line {line}" for line in by_line)
    return CurateRequest(decisions=tuple(by_line.values()), places=places, reason=reason)


async def curate(ctx: Context, request: CurateRequest) -> Change:
    """Apply the decisions as one change, which `Undo` can reverse."""
    decisions = request.decisions
    planner = _Planner(ctx, await open_view(ctx), await verify(ctx, _new_ids(decisions)))
    steps = []
    for decision, place in zip(decisions, request.places or [""] * len(decisions), strict=True):
        try:
            steps.append(replace(await planner.plan(decision), place=place))
        except ClaimgraphError as error:
            raise error.at(place) from None
    event_type = decisions[0].event_type if len(decisions) == 1 else EventType.SUBJECTS_CURATED
    change = await commit_steps(ctx, event_type, steps, request.reason, request.dry_run)
    disclosures = [*planner.verified.disclosures, *change.disclosures]
    return change.model_copy(update={"disclosures": disclosures})


def _new_ids(decisions: Sequence[d.AnyDecision]) -> list[str]:
    pins = [each.external_id for each in decisions if isinstance(each, d.Pin)]
    splits = [each.new_external_id for each in decisions if isinstance(each, d.Split)]
    return [*pins, *filter(None, splits)]


class _Planner:
    """Turns what a person typed into ids, before the lock is taken."""

    def __init__(self, ctx: Context, reading: Reading, verified: Verified) -> None:
        self.verified = verified
        self._ctx = ctx
        self._reading = reading
        self._grounds = Grounds(ctx.actor, ctx.clock(), "A curator chose it.", confirmed=True)

    async def plan(self, decision: d.AnyDecision) -> Step:
        if isinstance(decision, d.OnOneSubject):
            subject = await find_subject(self._reading, decision.subject)
            if isinstance(decision, d.Confirm):
                decision = await self._as_pin_if_candidate(subject, decision)
            if isinstance(decision, d.Delete) and await self._merged_away(
                subject, decision.subject
            ):
                raise NotAllowed(f"{decision.subject} is merged into {subject.canonical_name}.")
            return self._on(subject, decision)
        match decision:
            case d.Merge():
                return await self._merge(decision)
            case d.Unmerge():
                return await self._unmerge(decision)
            case d.Split():
                return await self._split(decision)
            case d.Move():
                pair = await self._ids(decision.source, decision.target)
                moved = await self._particle_ids(decision.particles)
                return Step(lambda g: regrouping.move(g, *pair, moved), pair, with_claims=True)
            case d.Distinct():
                both = await self._ids(decision.subject, decision.other)
                return Step(lambda draft: regrouping.distinct(draft, *both), both)
            case d.Gc():
                return await self._gc()
            case d.Undo():
                return await self._undo(decision)
        assert_never(decision)

    def _on(self, subject: Subject, decision: d.OnOneSubject) -> Step:
        id_, ids, grounds = subject.id, [subject.id], self._grounds
        match decision:
            case d.Pin(broader=True):
                wider = self.verified.entity(decision.external_id)
                return Step(lambda draft: identifying.pin_broader(draft, id_, wider), ids)
            case d.Pin(external_id=asked, force=force):
                entity = self.verified.entity(asked)

                def pin(draft: Draft) -> str | None:
                    done = identifying.pin(draft, id_, entity, grounds, force)
                    identifying.keep_redirect(draft, id_, asked, entity.key)
                    return done

                return Step(pin, ids, [entity.key, *entity.same_as])
            case d.Confirm(external_id=key):
                return Step(lambda draft: identifying.confirm(draft, id_, key), ids)
            case d.Unlink(external_id=wrong):
                return Step(lambda draft: identifying.unlink(draft, id_, wrong), ids)
            case d.Alias(names=names):
                change = identifying.remove_aliases if decision.remove else identifying.add_aliases
                return Step(lambda draft: change(draft, id_, names), ids)
            case d.Rename(name=name):
                return Step(lambda draft: identifying.rename(draft, id_, name), ids)
            case d.SetClass(subject_class=kind):
                return Step(lambda draft: identifying.set_class(draft, id_, kind), ids)
            case d.Delete(force=force):
                return Step(lambda g: regrouping.delete(g, id_, force), ids, with_claims=True)
        assert_never(decision)

    async def _as_pin_if_candidate(self, subject: Subject, confirm: d.Confirm) -> d.Confirm | d.Pin:
        dossier = (await subjects.dossiers(self._reading, [subject.id]))[subject.id]
        if all(candidate.key != confirm.external_id for candidate in dossier.candidates):
            return confirm
        checked = await verify(self._ctx, [confirm.external_id])
        self.verified.answers |= checked.answers
        self.verified.disclosures += checked.disclosures
        return d.Pin(subject=subject.id, external_id=confirm.external_id)

    async def _merged_away(self, survivor: Subject, reference: str) -> str | None:
        """The merged subject whose id or name led to `survivor`, which must not go unawares."""
        dossier = (await subjects.dossiers(self._reading, [survivor.id]))[survivor.id]
        read = read_reference(reference)
        by_name = read.name_key != name_key(survivor.canonical_name)
        for gone in dossier.merged:
            by_id = read.prefix and gone.id.startswith(read.prefix)
            if by_id or (by_name and name_key(gone.name) == read.name_key):
                return gone.id
        return None

    async def _merge(self, merge: d.Merge) -> Step:
        going = await find_subject(self._reading, merge.source)
        source = await self._merged_away(going, merge.source) or going.id
        target = (await find_subject(self._reading, merge.target)).id
        return Step(
            lambda draft: regrouping.merge(draft, source, target, merge.force),
            [source, target],
            with_claims=True,
        )

    async def _unmerge(self, unmerge: d.Unmerge) -> Step:
        reference = unmerge.source
        found = await subjects.find_merged(self._reading, read_reference(reference), CHOICES + 1)
        gone = the_one(found, "merged subject", reference, lambda each: f"{each.id}  {each.name}")
        return Step(
            lambda draft: regrouping.unmerge(draft, gone.id),
            [gone.id],
            with_claims=True,
            unmerged=(gone.id, gone.merged_at) if gone.merged_at else None,
        )

    async def _split(self, split: d.Split) -> Step:
        source = await find_subject(self._reading, split.source)
        moved, new_id = await self._particle_ids(split.particles), str(uuid4())
        entity = self.verified.entity(split.new_external_id) if split.new_external_id else None
        label = entity.label if entity and entity.storable else None
        name = split.new_name or label

        def apply(draft: Draft) -> str:
            if entity and (owner := draft.owner(entity.key)):
                raise NotAllowed(
                    f"{entity.key} already identifies {draft.name(owner)}.",
                    "Use `subjects move` to refile the claims there, or unlink the id first.",
                )
            done = regrouping.split(draft, source.id, new_id, name, moved)
            return (
                f"{done} {identifying.pin(draft, new_id, entity, self._grounds)}"
                if entity
                else done
            )

        keys = [entity.key, *entity.same_as] if entity else []
        return Step(apply, [source.id], keys, with_claims=True, new_subjects={new_id: name or ""})

    async def _gc(self) -> Step:
        which = SubjectFilter(phantoms_only=True)
        found, _ = await collect(lambda page: page_of_subjects(self._reading, which, page), None)
        ids = [subject.id for subject in found]
        return Step(lambda draft: regrouping.sweep(draft, ids), ids, with_claims=True)

    async def _undo(self, undo: d.Undo) -> Step:
        event = await show_event(self._reading, undo.event)
        if event.type not in d.UNDOABLE:
            raise NotAllowed(f"Event {event.id[:8]} is {event.type}, not a change to subjects.")
        added, removed = await links.changed_by(self._reading, event.id)
        changed = sorted(added | removed, key=lambda link: link.home)
        merged = [link.home for link in added if link.kind is LinkKind.MERGED_INTO]

        def apply(draft: Draft) -> str | None:
            if (returned := regrouping.undo(draft, added, removed)) is None:
                return None
            later = ", ".join(particle_id[:8] for particle_id in returned)
            also = f" These later claims go back with the rest: {later}." if later else ""
            return f"Undo event {event.id[:8]} ({event.type}).{also}"

        return Step(
            apply,
            [link.home for link in changed]
            + [x.other for x in changed if x.kind in BETWEEN_SUBJECTS],
            [link.other for link in removed if link.kind is LinkKind.IDENTIFIED_BY],
            with_claims=True,
            unmerged=(merged[0], event.at) if len(merged) == 1 else None,
        )

    async def _ids(self, first: str, second: str) -> tuple[str, str]:
        one, other = [await find_subject(self._reading, text) for text in (first, second)]
        return one.id, other.id

    async def _particle_ids(self, references: Sequence[str]) -> set[str]:
        return {(await find_particle(self._reading, text)).id for text in references}
