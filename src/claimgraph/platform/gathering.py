"""From a query's pool to its hits: repeats and equivalents become one, and rivals keep together."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import replace
from datetime import datetime

from claimgraph.domain.conflicts import components
from claimgraph.domain.ranking import Scored
from claimgraph.domain.times import BEGINNING
from claimgraph.platform.groups import groups_of
from claimgraph.platform.views import Reading
from claimgraph.store import particles, subjects

# The eligible ones among some particles, scored against the question.
Scorer = Callable[[Collection[str]], Awaitable[list[Scored]]]


async def gather(
    reading: Reading, pool: list[Scored], score: Scorer, collapse: bool
) -> tuple[list[list[Scored]], dict[str, list[str]]]:
    """The pool in clusters of rivals, newest publication first; and each hit's whole group."""
    pool = await _collapse_labels(reading, pool)
    items = {item.nominee.id: item for item in pool}
    if not (tied := [id_ for id_, item in items.items() if item.nominee.tied]):
        return [[item] for item in pool], {}

    groups = await groups_of(reading, tied)
    rivalries = [
        (id_, rival)
        for id_, members in groups.members.items()
        for member in members
        for rival in (groups.ties[member].rivals if member in groups.ties else ())
    ]
    group = groups.members
    if beyond := {rival for _, rival in rivalries} - items.keys():
        brought = {item.nominee.id: item for item in await score(beyond)}
        group = group | (await groups_of(reading, brought)).members
        items |= brought

    # The best of a group speaks for it.
    speaker: dict[str, str] = {}
    for id_ in sorted(items, key=lambda id_: items[id_].merit):
        if id_ not in speaker:
            speaker |= dict.fromkeys(group.get(id_, [id_]) if collapse else [id_], id_)
    joined = [(speaker[a], speaker[b]) for a, b in rivalries if a in items and b in items]
    clusters = list(components([*((id_, id_) for id_ in speaker.values()), *joined]))
    rivals = {id_ for cluster in clusters if cluster[1:] for id_ in cluster}
    dates = await _published(reading, {id_: group.get(id_, [id_]) for id_ in rivals})
    return [_in_order([items[id_] for id_ in cluster], dates) for cluster in clusters], group


def _in_order(cluster: list[Scored], dates: Mapping[str, datetime]) -> list[Scored]:
    """The rival of a relevant claim is relevant too."""
    relevant = any(item.relevant for item in cluster)
    by_merit = sorted(cluster, key=lambda item: item.merit)
    by_date = sorted(by_merit, key=lambda item: dates.get(item.nominee.id, BEGINNING), reverse=True)
    return [replace(item, relevant=relevant) for item in by_date]


async def _published(reading: Reading, groups: Mapping[str, list[str]]) -> dict[str, datetime]:
    if not groups:
        return {}
    cited = await particles.provenance(reading, (id_ for each in groups.values() for id_ in each))
    return {
        id_: max(
            (
                each.published_at or BEGINNING
                for member in members
                for each in cited.get(member, ())
            ),
            default=BEGINNING,
        )
        for id_, members in groups.items()
    }


async def _collapse_labels(reading: Reading, pool: list[Scored]) -> list[Scored]:
    """A claim that is stored under several labels is one hit: the one with the best score."""
    labels = defaultdict(set)
    for item in pool:
        labels[item.nominee.content_key].add(item.nominee.label)
    repeated = {item.nominee.id for item in pool if len(labels[item.nominee.content_key]) > 1}
    if not repeated:
        return pool
    links = await subjects.of_particles(reading, repeated)
    kept: dict[object, Scored] = {}
    for item in pool:
        nominee = item.nominee
        about = frozenset(link.subject.canonical_name for link in links.get(nominee.id, ()))
        ids = frozenset(x.key for k in links.get(nominee.id, ()) for x in k.subject.external_ids)
        same = (nominee.content_key, about, ids) if nominee.id in repeated else nominee.id
        kept.setdefault(same, item)
    return list(kept.values())
