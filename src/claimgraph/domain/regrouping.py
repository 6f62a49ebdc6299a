"""Curating which subject is which: merging, splitting, refiling, deleting and undoing.

Each function changes a draft and says what it did, or returns None if there was nothing to do.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace

from claimgraph.domain.base import SHARED
from claimgraph.domain.errors import InvalidInput, NotAllowed, NotFound
from claimgraph.domain.external_ids import namespace_of
from claimgraph.domain.links import BETWEEN_SUBJECTS, Draft, Link, LinkKind
from claimgraph.domain.names import name_key
from claimgraph.domain.plurals import count
from claimgraph.domain.records import LookupOutcome

_MOVABLE = [kind for kind in LinkKind if kind not in BETWEEN_SUBJECTS]
# What later mentions and look-ups leave on a subject, which means nothing without it.
_TRACES = (LinkKind.NAMED, LinkKind.LOOKED_UP, LinkKind.MIGHT_BE)


def living(draft: Draft, subject_id: str) -> str:
    """The subject's survivor. It may have been merged or deleted since it was looked up."""
    survivor = draft.survivor(subject_id)
    if not draft.shown_on(survivor, LinkKind.NAMED):
        raise NotFound(f"Subject {survivor} has been deleted.")
    return survivor


def naming(home: str, text: str, label: str, preferred: bool, **more: object) -> Link:
    fields = {"text": text, "visibility": label, "preferred": preferred}
    return Link.of(LinkKind.NAMED, home, name_key(text), **fields, **more)


def objection_to_merging(draft: Draft, first: str, second: str) -> str | None:
    ours, theirs = (
        {pin.other for pin in draft.shown_on(subject, LinkKind.IDENTIFIED_BY)}
        for subject in (first, second)
    )
    for key in sorted(ours):
        if rivals := sorted(other for other in theirs if namespace_of(other) == namespace_of(key)):
            return f"their ids clash: {key} and {rivals[0]}"
    return "they are marked as distinct" if _marks_between(draft, first, second) else None


def merge(
    draft: Draft, source: str, target: str, force: bool = False, via: str | None = None
) -> str | None:
    target = living(draft, target)
    if living(draft, source) == target:
        return None
    if (survivor := draft.survivor(source)) != source:
        raise NotAllowed(f"{draft.name(source)} is already merged into {draft.name(survivor)}.")
    names = draft.name(source), draft.name(target)
    if (objection := objection_to_merging(draft, source, target)) and not force:
        raise NotAllowed(
            f"{names[0]} and {names[1]} are not merged, because {objection}.",
            "Unlink the wrong id, or pass --force to merge them as they are.",
        )
    draft.add(Link.of(LinkKind.MERGED_INTO, source, target, forced=bool(objection), via=via))
    return f"Merge {names[0]} into {names[1]}."


def unmerge(draft: Draft, source: str) -> str:
    merges = draft.own(source, LinkKind.MERGED_INTO)
    if not merges:
        raise NotAllowed(f"{draft.name(source)} is not merged into another subject.")
    survivor = living(draft, source)
    draft.remove(*merges)
    if found := merges[0]["via"]:
        # A look-up made the merge, and would make it again.
        for label in draft.labels(source):
            draft.add(Link.of(LinkKind.RULED_OUT, source, found, visibility=label))
        for lookup in draft.own(source, LinkKind.LOOKED_UP):
            if lookup["outcome"] == LookupOutcome.PINNED:
                draft.remove(lookup)
                why = f"A curator has ruled out {found}."
                draft.add(lookup.with_fields(outcome=LookupOutcome.ABSTAINED, why=why))
    return f"Take {draft.name(source)} back out of {draft.name(survivor)}."


def distinct(draft: Draft, first: str, second: str) -> str | None:
    first, second = living(draft, first), living(draft, second)
    if first == second:
        raise NotAllowed(f"Both are {draft.name(first)}.", "Unmerge or split it first.")
    if _marks_between(draft, first, second):
        return None
    draft.add(Link.of(LinkKind.DISTINCT_FROM, first, second))
    return f"Mark {draft.name(first)} and {draft.name(second)} as distinct."


def move(draft: Draft, source: str, target: str, particle_ids: Collection[str]) -> str | None:
    source, target = living(draft, source), living(draft, target)
    if source == target:
        raise InvalidInput(f"The claims would stay with {draft.name(source)}.")
    there = {link.other for link in draft.shown_on(target, LinkKind.ABOUT)}
    here = {link.other for link in draft.shown_on(source, LinkKind.ABOUT)}
    wanted = [id_ for id_ in particle_ids if id_ in here or id_ not in there]
    if not wanted:
        return None
    _refile(draft, source, target, wanted)
    return f"Move {count(len(wanted), 'claim')} from {draft.name(source)} to {draft.name(target)}."


def split(
    draft: Draft, source: str, new_id: str, name: str | None, particle_ids: Collection[str]
) -> str:
    """With no `name`, it goes by the claims' own wording: the source's name may be private."""
    source = living(draft, source)
    links = sorted(_bound(draft, source, particle_ids), key=lambda link: link["mention"])
    wordings = {draft.claims[link.other].label: link["mention"] for link in links}
    for label in [SHARED] if SHARED in wordings else wordings:
        draft.add(naming(new_id, name or wordings[label], label, preferred=True))
    _refile(draft, source, new_id, particle_ids)
    draft.add(Link.of(LinkKind.DISTINCT_FROM, new_id, source))
    claims = count(len(particle_ids), "claim")
    return f"Split {claims} off {draft.name(source)}, as {draft.name(new_id)}."


def active_claims(draft: Draft, subject_id: str) -> int:
    about = {link.other for link in draft.shown_on(subject_id, LinkKind.ABOUT)}
    return sum(draft.claims[particle_id].active for particle_id in about)


def delete(draft: Draft, subject_id: str, force: bool = False) -> str:
    subject_id = living(draft, subject_id)
    name, active = draft.name(subject_id), active_claims(draft, subject_id)
    if active and not force:
        raise NotAllowed(
            f"{name} still has {count(active, 'claim')}.",
            "Merge it or move them, or pass --force to leave them without it.",
        )
    draft.remove(*draft.shown_on(subject_id, *_MOVABLE))
    return f"Delete {name}" + (f", and detach {count(active, 'claim')}." if active else ".")


def sweep(draft: Draft, subject_ids: Iterable[str]) -> str | None:
    """Delete those of the subjects that still have no active claim."""
    idle = [
        id_
        for id_ in subject_ids
        if draft.survivor(id_) == id_ and draft.labels(id_) and not active_claims(draft, id_)
    ]
    for subject_id in idle:
        delete(draft, subject_id)
    return f"Delete the subjects with no active claim: {len(idle):,}." if idle else None


def undo(draft: Draft, added: Collection[Link], removed: Collection[Link]) -> list[str] | None:
    """Reverse a change, given the links that it added and removed. None if that is done.

    Returns the later claims that went back with the others, if the change was a split.
    """
    if all(link in draft for link in removed) and not any(link in draft for link in added):
        return None
    if not all(link in draft for link in added):
        raise _overtaken("it has been changed again since")
    draft.remove(*added)
    for link in removed:
        if link.kind is LinkKind.MERGED_INTO and (
            draft.survivor(link.home) != link.home or draft.survivor(link.other) == link.home
        ):
            raise _overtaken(f"{draft.name(link.home)} has been merged again")
        draft.add(link)

    returned = []
    for mark in added:
        if mark.kind is LinkKind.DISTINCT_FROM and not _has_own_name(draft, mark.home):
            later = draft.own(mark.home, LinkKind.ABOUT)
            draft.remove(*later, *(link for kind in _TRACES for link in draft.own(mark.home, kind)))
            draft.add(*(replace(link, home=mark.other) for link in later))
            returned += [link.other for link in later]
    for home in {link.home for link in (*added, *removed)}:
        _check_sound(draft, home)
    return returned


def _has_own_name(draft: Draft, home: str) -> bool:
    return any(name["preferred"] for name in draft.own(home, LinkKind.NAMED))


def _check_sound(draft: Draft, home: str) -> None:
    held = (LinkKind.ABOUT, LinkKind.IDENTIFIED_BY, LinkKind.NAMED)
    if not _has_own_name(draft, home) and draft.shown_on(home, *held):
        raise _overtaken(
            f"subject {home[:8]} would be left with claims, ids or aliases but no name"
        )
    survivor = draft.survivor(home)
    keys = {pin.other for pin in draft.shown_on(survivor, LinkKind.IDENTIFIED_BY)}
    for key in keys:
        if len({pin.home for pin in draft.to(LinkKind.IDENTIFIED_BY, key)}) > 1:
            raise _overtaken(f"{key} belongs to another subject now")
    if not any(merge["forced"] for merge in draft.shown_on(survivor, LinkKind.MERGED_INTO)):
        if len(keys) > len(set(map(namespace_of, keys))):
            raise _overtaken(f"{draft.name(survivor)} would have two ids in one namespace")
        if _marks_between(draft, survivor, survivor):
            raise _overtaken(f"{draft.name(survivor)} would join subjects that are marked distinct")


def _overtaken(why: str) -> NotAllowed:
    return NotAllowed(
        f"That change cannot be undone as things stand: {why}.",
        "Undo the later changes first, or set it right with `subjects merge` or `subjects move`.",
    )


def _bound(draft: Draft, subject_id: str, particle_ids: Collection[str]) -> list[Link]:
    wanted = set(particle_ids)
    links = [link for link in draft.shown_on(subject_id, LinkKind.ABOUT) if link.other in wanted]
    if strangers := sorted(wanted - {link.other for link in links}):
        raise InvalidInput(f"Particle {strangers[0]} is not about {draft.name(subject_id)}.")
    return links


def _refile(draft: Draft, source: str, target: str, particle_ids: Collection[str]) -> None:
    """The new links remember the decision, so that later mentions can follow it."""
    seen_under = set(draft.labels(target))
    for link in _bound(draft, source, particle_ids):
        fields = dict(link.fields) | {"moved_name": name_key(link["mention"]), "moved_from": source}
        draft.remove(link)
        draft.add(Link.of(LinkKind.ABOUT, target, link.other, **fields))
        # Whoever sees the claim must see its subject, but by no name that was hidden from them.
        if not seen_under & {SHARED, label := draft.claims[link.other].label}:
            draft.add(naming(target, link["mention"], label, preferred=True))
            seen_under.add(label)


def _marks_between(draft: Draft, first: str, second: str) -> bool:
    return any(
        mark.other in draft.family(other)
        for one, other in ((first, second), (second, first))
        for mark in draft.shown_on(one, LinkKind.DISTINCT_FROM)
    )
