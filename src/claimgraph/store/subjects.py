"""Subjects, with their names and outside ids."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from claimgraph.domain.base import SHARED
from claimgraph.domain.claims import Topic
from claimgraph.domain.external_ids import external_uri
from claimgraph.domain.names import fold, name_key, opening_words, search_form
from claimgraph.domain.paging import Cursor, Row
from claimgraph.domain.records import Kind, Subject, SubjectLink
from claimgraph.domain.resolution import KnownSubject, Naming, Pin, Resolver
from claimgraph.store.graph import Graph, ViewedGraph
from claimgraph.store.ledger import Write, unique


async def resolver_for(write: Write, topics: Sequence[Topic]) -> Resolver:
    """A resolver that knows every subject that one of the topics could be."""
    (rows,) = await write.run(
        "subjects/candidates",
        name_keys=[name_key(name) for name in unique(topic.name for topic in topics)],
        external_keys=unique(key for topic in topics for key in topic.external_ids),
    )
    return Resolver(
        KnownSubject(
            subject_id,
            [Naming(subject_id, *name) for name in names],
            [Pin(subject_id, *pin) for pin in pins],
        )
        for subject_id, names, pins in rows
    )


async def add_resolved(write: Write, resolver: Resolver, actor: str) -> None:
    """Write the subjects, names and pins that resolving has added."""
    changes: list[Naming | Pin] = [*resolver.new_names, *resolver.new_pins]
    if not changes:
        return
    await write.run(
        "subjects/add",
        actor=actor,
        subjects=list(resolver.new_subjects.items()),
        names=[
            {**asdict(name), "search_form": search_form(name.key)} for name in resolver.new_names
        ],
        pins=[_pin_row(pin) for pin in resolver.new_pins],
    )
    write.counts["subjects"] += len(resolver.new_subjects)
    for change in changes:
        write.touch(Kind.SUBJECT, change.subject_id, change.label)


def _pin_row(pin: Pin) -> dict[str, Any]:
    namespace, _, identifier = pin.key.partition(":")
    return {**asdict(pin), "namespace": namespace, "id": identifier, "uri": external_uri(pin.key)}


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


async def find(
    graph: ViewedGraph, prefix: str | None, external_key: str | None, key: str | None, limit: int
) -> list[str]:
    """The ids of the subjects that fit the surest of these references that fits any."""
    tiers = await graph.read(
        "subjects/find", prefix=prefix, external_key=external_key, name_key=key, limit=limit
    )
    return list(tiers[0]) if tiers else []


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
    return text and search_form(name_key(text))


def _subject(row: dict[str, Any]) -> Subject:
    canonical_name, *aliases = unique(row.pop("names"))
    pins = {pin["key"]: pin for pin in row.pop("external_ids")}
    return Subject(
        **row,
        canonical_name=canonical_name,
        aliases=aliases,
        external_ids=[pins[key] for key in sorted(pins)],
    )
