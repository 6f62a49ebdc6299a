"""Exact duplicates: which particles are one claim, which survives, and which must stay apart."""

import json
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from claimgraph.domain.base import Model
from claimgraph.domain.claims import content_key
from claimgraph.domain.filing import Identity
from claimgraph.domain.names import name_key
from claimgraph.domain.records import Particle
from claimgraph.domain.relation_rules import Party


@dataclass(frozen=True, slots=True, eq=False)
class Copy:
    """A believed particle whose wording another shares."""

    particle: Particle
    party: Party
    # The wording by which it mentions each subject, by the subject's id.
    mentions: Mapping[str, str]
    is_premise: bool
    # Whether it has a relation other than CO_EVIDENTIAL.
    is_related: bool

    @property
    def identity(self) -> Identity:
        particle = self.particle
        return Identity(
            content_key(particle.content),
            particle.visibility,
            frozenset(particle.premise_ids),
            particle.assertion_modality,
            particle.polarity,
            particle.scope,
            particle.uncertainty_nature,
            particle.valid_from,
            particle.valid_until,
            json.dumps(particle.properties, sort_keys=True),
        )


class Skipped(Model):
    id: str
    why: str


class CopyGroup(Model):
    content: str
    subject_ids: list[str]
    survivor_id: str
    # Those that merge into the survivor.
    copy_ids: list[str]
    # Those that stay as they are, because a merge would lose something.
    skipped: list[Skipped]
    # None until they have been merged.
    event_id: str | None = None


def group_copies(copies: Iterable[Copy]) -> list[CopyGroup]:
    """The groups of two or more, those with most to merge first."""
    alike: dict[Hashable, list[Copy]] = defaultdict(list)
    for copy in sorted(copies, key=_precedence):
        if (identity := copy.identity).is_factual:
            alike[identity, copy.party.holders].append(copy)
    groups = [
        _elect(members)
        for bucket in alike.values()
        for members in _by_subject(bucket)
        if len(members) > 1
    ]
    return sorted(groups, key=lambda group: (-len(group.copy_ids), group.survivor_id))


def _precedence(copy: Copy) -> tuple[object, ...]:
    return not copy.mentions, copy.particle.asserted_at, copy.particle.id


def _by_subject(bucket: Sequence[Copy]) -> list[list[Copy]]:
    """Copies with no subject join the others only if those are all one group."""
    groups: list[list[Copy]] = []
    for copy in (each for each in bucket if each.mentions):
        joined, apart = [copy], []
        for group in groups:
            if _same_subjects(joined, group):
                joined += group
            else:
                apart.append(group)
        groups = [*apart, joined]
    bare = [copy for copy in bucket if not copy.mentions]
    return [groups[0] + bare] if len(groups) == 1 else [*groups, bare]


def _same_subjects(first: Iterable[Copy], second: Iterable[Copy]) -> bool:
    """They share a subject, and do not mean two things by one name."""
    ours, theirs = (
        {(subject_id, name) for copy in side for subject_id, name in copy.mentions.items()}
        for side in (first, second)
    )
    shared = dict(ours).keys() & dict(theirs).keys()
    only_ours, only_theirs = (
        {name_key(name) for subject_id, name in side if subject_id not in shared}
        for side in (ours, theirs)
    )
    return bool(shared) and not only_ours & only_theirs


def _elect(members: Sequence[Copy]) -> CopyGroup:
    survivor, *others = sorted(members, key=_precedence)
    obstacles = {copy.particle.id: _obstacle(copy, survivor) for copy in others}
    return CopyGroup(
        content=survivor.particle.content,
        subject_ids=sorted({subject_id for copy in members for subject_id in copy.mentions}),
        survivor_id=survivor.particle.id,
        copy_ids=[id_ for id_, why in obstacles.items() if not why],
        skipped=[Skipped(id=id_, why=why) for id_, why in obstacles.items() if why],
    )


def _obstacle(copy: Copy, survivor: Copy) -> str | None:
    if copy.is_premise:
        return "An inference rests on it, and would go stale."
    if copy.is_related:
        return "It has a place in a narrative or a stance."
    if copy.party.rivals - survivor.party.rivals or copy.party.is_at_odds_with(survivor.party):
        return "An open conflict sets it apart from the survivor."
    if missing := sorted(set(copy.particle.tags) - set(survivor.particle.tags)):
        return f"The survivor lacks its tags: {', '.join(missing)}."
    if copy.particle.triple not in (None, survivor.particle.triple):
        return "The survivor lacks its triple."
    return None


@dataclass(frozen=True, slots=True)
class Merge:
    """One copy's merge, and what has happened to the two particles since."""

    event_id: str
    run_id: str
    survivor_id: str
    copy_id: str
    content: str
    undone: bool
    survivor_merged: bool
    # Whether the survivor is believed only on evidence that copies brought.
    survivor_depends: bool
    copy_supported: bool

    @property
    def obstacle(self) -> str | None:
        """Why the copy cannot be brought back."""
        if self.undone:
            return "That merge has been undone already."
        if self.survivor_merged:
            return "Its survivor has since been merged away too. Undo that merge first."
        if not self.copy_supported:
            return "Its sources or premises have since been withdrawn, or extracted anew."
        if self.survivor_depends:
            return "The survivor has lost its own sources, and now stands in for this copy."
        return None
