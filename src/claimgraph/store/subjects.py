"""Subjects, with their names and outside ids."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from operator import itemgetter
from typing import Any

from claimgraph.domain.base import SHARED
from claimgraph.domain.names import fold, name_key, opening_words, search_form
from claimgraph.domain.paging import Cursor, Row
from claimgraph.domain.records import Dossier, MergedSubject, Subject, SubjectLink
from claimgraph.store.graph import Graph, ViewedGraph
from claimgraph.store.ledger import Write, unique


@dataclass(frozen=True, slots=True)
class Reference:
    """The ways to read what a person typed for a subject."""

    prefix: str | None
    external_key: str | None
    name_key: str | None


async def create(write: Write, names: Mapping[str, str], actor: str) -> None:
    """Make the nodes of new subjects, given by id with their names. Their links come after."""
    await write.run("subjects/create", rows=list(names.items()), actor=actor)
    write.counts["subjects"] += len(names)


async def refresh_copies(write: Write, ids: Sequence[str]) -> None:
    """Bring the fields on the subjects' nodes into line with their edges, under every label."""
    if not ids:
        return
    found = await by_id(write.view(), ids)
    copied = {"canonical_name", "aliases", "description", "subject_class"}
    rows = [
        {"id": id_, "fields": found[id_].model_dump(include=copied) if id_ in found else {}}
        for id_ in ids
    ]
    await write.run("subjects/copy", rows=rows)


async def names_in(graph: Graph, text: str, label: str) -> dict[str, str]:
    """The names that a source under `label` could be using in `text`, by key."""
    rows = await graph.read(
        "subjects/names_in_text",
        words=list(opening_words(text)),
        text=fold(text),
        labels=[SHARED, label],
    )
    return dict(rows)


async def by_id(graph: ViewedGraph, ids: Iterable[str]) -> dict[str, Subject]:
    rows = await graph.one("subjects/by_id", ids=unique(ids))
    return {row["id"]: _subject(row) for row in rows if row["names"]}


async def find(graph: ViewedGraph, reference: Reference, limit: int) -> list[str]:
    """The ids of the subjects that fit the surest reading of the reference that fits any."""
    tiers = await graph.read("subjects/find", limit=limit, **asdict(reference))
    return list(tiers[0]) if tiers else []


async def find_merged(graph: ViewedGraph, reference: Reference, limit: int) -> list[MergedSubject]:
    rows = await graph.read("subjects/find_merged", limit=limit, **asdict(reference))
    return [MergedSubject(**row) for row in rows]


async def dossiers(graph: ViewedGraph, ids: Iterable[str]) -> dict[str, Dossier]:
    rows = await graph.read("subjects/dossiers", ids=unique(ids))
    return {subject_id: Dossier(**row) for subject_id, row in rows}


async def samples(graph: ViewedGraph, ids: Iterable[str], limit: int) -> dict[str, list[str]]:
    """A few of each subject's believed claims, those in which it is the subject first."""
    return dict(await graph.read("subjects/samples", ids=unique(ids), limit=limit))


async def claims_since(graph: ViewedGraph, subject_id: str, since: datetime) -> list[str]:
    return await graph.read("curation/claims_since", subject_id=subject_id, since=since)


async def of_particles(graph: ViewedGraph, ids: Iterable[str]) -> dict[str, list[SubjectLink]]:
    """Each particle's subjects, in the order that its claim gave them."""
    placed: dict[str, list[tuple[int, SubjectLink]]] = defaultdict(list)
    for row, links in await graph.one("subjects/of_particles", ids=unique(ids)):
        subject = _subject(row)
        for particle_id, place, mention, role in links:
            link = SubjectLink(subject=subject, mention=mention, role=role)
            placed[particle_id].append((place, link))
    return {
        particle_id: [link for _, link in sorted(links, key=lambda pair: pair[0])]
        for particle_id, links in placed.items()
    }


async def page(
    graph: ViewedGraph, search: str | None, phantoms_only: bool, after: Cursor | None, limit: int
) -> list[Row[Subject]]:
    rows = await graph.read(
        "subjects/search_page" if search else "subjects/page",
        text=_searched(search),
        phantoms_only=phantoms_only,
        after_key=after.key if after else "",
        after_id=after.id if after else "",
        limit=limit,
    )
    return [Row(_subject(row), key, row["id"]) for key, row in rows]


async def count(graph: ViewedGraph, search: str | None) -> int:
    name = "subjects/search_count" if search else "subjects/count"
    return int(await graph.one(name, text=_searched(search)))


def _searched(text: str | None) -> str | None:
    # A key has no leading article, however little of the name has been typed after it.
    return text and search_form(name_key(text)).removeprefix("the ")


def _subject(row: dict[str, Any]) -> Subject:
    canonical_name, *aliases = unique(row["names"])
    # A pin may stand under several labels.
    pins = {pin["key"]: pin for pin in sorted(row["external_ids"], key=itemgetter("confidence"))}
    accounts = [account[3:] for account in sorted(row["accounts"], key=itemgetter(0, 1, 2))]
    return Subject(
        id=row["id"],
        canonical_name=canonical_name,
        aliases=sorted(aliases),
        description=next((text for text, _ in accounts if text), None),
        subject_class=next((kind for _, kind in accounts if kind), None),
        external_ids=[pins[key] for key in sorted(pins)],
    )
