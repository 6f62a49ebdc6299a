"""The root fields that change subjects."""

from typing import Annotated, Any, get_args

import strawberry
from pydantic import BaseModel
from strawberry.utils.str_converters import to_snake_case

from claimgraph.api.graphql.checks import ConflictCheck
from claimgraph.api.graphql.fields import about, argument, given, plain, resolved
from claimgraph.api.graphql.queries import open_loaders
from claimgraph.api.graphql.types import ExternalId, Particle, Subject
from claimgraph.domain import decisions
from claimgraph.domain.errors import InvalidInput
from claimgraph.domain.records import LookupOutcome
from claimgraph.platform import changes, labels, lookups, subjects
from claimgraph.platform.curation import CurateRequest, curate

Reason = Annotated[str | None, argument(CurateRequest, "reason")]
DryRun = Annotated[bool, argument(CurateRequest, "dry_run")]
MaxCalls = Annotated[int | None, argument(lookups.ResolveRequest, "max_calls")]

_DECISIONS: dict[str, type[BaseModel]] = {
    to_snake_case(kind.__name__): kind for kind in get_args(decisions.AnyDecision)
}


def _input_type(name: str, description: str | None, fields: dict[str, Any], **options: Any) -> Any:
    """An input type from its fields, each given as an annotation and a strawberry field."""
    namespace = {field: value for field, (_, value) in fields.items()}
    namespace["__annotations__"] = {field: kind for field, (kind, _) in fields.items()}
    return strawberry.input(type(name, (), namespace), description=description, **options)


def _mirror(model: type[BaseModel]) -> Any:
    """A decision's input type. Its fields are flags, texts and lists of texts."""
    fields = {}
    for name, field in model.model_fields.items():
        kind: Any = bool if field.annotation is bool else str
        kind = list[str] if ... in get_args(field.annotation) else kind
        fields[name] = (kind if field.is_required() else kind | None, given(model, name))
    return _input_type(f"{model.__name__}Decision", model.__doc__, fields) if fields else bool


Decision = _input_type(
    "Decision",
    "One decision about subjects. Give exactly one field.",
    {
        name: (strawberry.Maybe[_mirror(kind)], strawberry.field(description=kind.__doc__))  # type: ignore[misc]
        for name, kind in _DECISIONS.items()
    },
    one_of=True,
)


@strawberry.type(description="A subject as it stood just before or just after a change.")
class SubjectState:
    id: strawberry.ID = about("The subject's id.")
    canonical_name: str = about("The name that it goes by.")
    aliases: list[str] = about("Its other names.")
    subject_class: str | None = about("What kind of thing it is.")
    external_ids: list[ExternalId] = about("Its ids in outside catalogues.")
    distinction: str = about("One line that tells it from its namesakes.")
    particle_count: int = about("How many active claims it has.")


@strawberry.type(description="What a change to subjects did, or would do.")
class SubjectChange:
    dry_run: bool = about("Whether it was only tried.")
    event_id: strawberry.ID | None = about("For `undo`. Null if nothing was written.")
    summary: list[str] = about("A sentence for each decision that changed something.")
    before: list[SubjectState] = about("The subjects involved, before.")
    after: list[SubjectState] = about("The same, after. One that is merged or deleted is absent.")
    undecided: list[Particle] = about("Claims that came while a merge, now undone, was in force.")
    disclosures: list[str] = about("Every cap, and every check that was not made.")
    failed: bool = about("Whether a catalogue failed to answer, so that only part was done.")
    conflicts: ConflictCheck | None = about("What checking the refiled claims found, if any were.")


@strawberry.type(description="One catalogue's answer for one subject.")
class SubjectResolution:
    subject_id: strawberry.ID = about("The subject.")
    name: str = about("The name that was sent.")
    authority: str = about("The catalogue.")
    outcome: LookupOutcome = about("What came of it.")
    external_id: str | None = about("The id that was pinned.")
    confidence: float | None = about("The chance that it is right.")
    why: str = about("The evidence, or the cause of the failure.")


@strawberry.type(description="What came of working the backlog of look-ups.")
class ResolveReport:
    results: list[SubjectResolution] = about("The answers.")
    remaining: int = about("How many subjects were not reached.")
    calls: int = about("How many requests were sent.")
    failed: bool = about("Whether a catalogue failed to answer.")
    event_ids: list[strawberry.ID] = about("An event for each batch, which `undo` takes.")
    disclosures: list[str] = about("What was skipped, and why.")


@strawberry.type
class SubjectMutations:
    @resolved("Apply decisions about subjects as one change, or try them as a dry run.")
    async def curate_subjects(
        self,
        info: strawberry.Info,
        decisions: Annotated[list[Decision], argument(CurateRequest, "decisions")],  # type: ignore[valid-type]
        reason: Reason = None,
        dry_run: DryRun = False,
    ) -> SubjectChange:
        request = CurateRequest(
            decisions=tuple(map(_decision, decisions)),
            places=tuple(f"decisions[{index}]" for index in range(len(decisions))),
            reason=reason,
            dry_run=dry_run,
        )
        return await _change(info, await curate(info.context["ctx"], request))

    @resolved("Make two subjects one, and return the survivor.")
    async def merge_subjects(
        self,
        info: strawberry.Info,
        source_id: Annotated[strawberry.ID, argument(decisions.Merge, "source")],
        target_id: Annotated[strawberry.ID, argument(decisions.Merge, "target")],
        force: Annotated[bool, argument(decisions.Merge, "force")] = False,
        reason: Reason = None,
    ) -> Subject:
        merge = decisions.Merge(source=source_id, target=target_id, force=force)
        return await _subject_after(info, merge, reason)

    @resolved("Undo a merge, and return the subject that is back.")
    async def unmerge_subject(
        self,
        info: strawberry.Info,
        source_id: Annotated[strawberry.ID, argument(decisions.Unmerge, "source")],
        reason: Reason = None,
    ) -> Subject:
        return await _subject_after(info, decisions.Unmerge(source=source_id), reason)

    @resolved("Move some of a subject's claims to a new subject, and return that.")
    async def split_subject(
        self,
        info: strawberry.Info,
        source_id: Annotated[strawberry.ID, argument(decisions.Split, "source")],
        particle_ids: Annotated[list[strawberry.ID], argument(decisions.Split, "particles")],
        new_name: Annotated[str | None, argument(decisions.Split, "new_name")] = None,
        new_external_id: Annotated[str | None, argument(decisions.Split, "new_external_id")] = None,
        reason: Reason = None,
    ) -> Subject:
        split = decisions.Split(
            source=source_id,
            particles=tuple(particle_ids),
            new_name=new_name,
            new_external_id=new_external_id,
        )
        return await _subject_after(info, split, reason)

    @resolved("Send unpinned names to the catalogues, and pin those that are clear.")
    async def resolve_subjects(
        self,
        info: strawberry.Info,
        subject_ids: Annotated[
            list[strawberry.ID] | None, argument(lookups.ResolveRequest, "subjects")
        ] = None,
        again: Annotated[bool, argument(lookups.ResolveRequest, "again")] = False,
        all_labels: Annotated[bool, argument(lookups.ResolveRequest, "all_labels")] = False,
        max_calls: MaxCalls = None,
        reason: Reason = None,
        dry_run: DryRun = False,
    ) -> ResolveReport:
        request = lookups.ResolveRequest(
            subjects=tuple(subject_ids or ()),
            again=again,
            all_labels=all_labels,
            max_calls=max_calls,
            reason=reason,
            dry_run=dry_run,
        )
        return ResolveReport(**vars(await lookups.resolve(info.context["ctx"], request)))

    @resolved("Fetch labels, classes and aliases for the ids that sources gave.")
    async def fix_subject_labels(
        self,
        info: strawberry.Info,
        all_labels: Annotated[bool, argument(labels.FixLabelsRequest, "all_labels")] = False,
        max_calls: MaxCalls = None,
        reason: Reason = None,
        dry_run: DryRun = False,
    ) -> SubjectChange:
        request = labels.FixLabelsRequest(
            all_labels=all_labels, max_calls=max_calls, reason=reason, dry_run=dry_run
        )
        return await _change(info, await labels.fix_labels(info.context["ctx"], request))


def _decision(one_of: Any) -> Any:
    ((name, chosen),) = ((name, value) for name, value in vars(one_of).items() if value)
    if chosen.value is False:
        raise InvalidInput(f"`{name}` can only be true.")
    fields = {} if chosen.value is True else plain(chosen.value)
    return _DECISIONS[name](**{key: value for key, value in fields.items() if value is not None})


async def _change(info: strawberry.Info, change: changes.Change) -> SubjectChange:
    loaders = await open_loaders(info)
    undecided = [Particle.of(record, loaders) for record in change.undecided]
    return SubjectChange(**{**vars(change), "undecided": undecided})


async def _subject_after(
    info: strawberry.Info, decision: decisions.AnyDecision, reason: str | None
) -> Subject:
    """The subject that the change brought into view, or else the one that it left there."""
    change = await curate(info.context["ctx"], CurateRequest(decisions=(decision,), reason=reason))
    known = {state.id for state in change.before}
    state = min(change.after, key=lambda each: each.id in known)
    loaders = await open_loaders(info)
    return Subject.of(await subjects.find_subject(loaders.reading, state.id), loaders)
