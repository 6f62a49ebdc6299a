"""Reading and writing a subject's links. Nothing is deleted: a closed edge keeps its interval."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from claimgraph.domain.external_ids import external_uri
from claimgraph.domain.links import ALSO_ABOUT, ClaimState, Draft, Edge, Link, LinkKind
from claimgraph.domain.names import search_form
from claimgraph.domain.records import Kind
from claimgraph.domain.status import Status
from claimgraph.store import checking
from claimgraph.store.graph import ViewedGraph
from claimgraph.store.ledger import Write, unique
from claimgraph.store.values import from_neo4j


def _name_node(key: str) -> dict[str, Any]:
    return {"search_form": search_form(key)}


def _id_node(key: str) -> dict[str, Any]:
    namespace, _, identifier = key.partition(":")
    return {"namespace": namespace, "id": identifier, "uri": external_uri(key)}


# For each kind, the statement that opens its edges, and the fields of a node that it may create.
_OPENERS: dict[LinkKind, tuple[str, Callable[[str], dict[str, Any]] | None]] = {
    LinkKind.ABOUT: ("curation/open_claims", None),
    LinkKind.NAMED: ("curation/open_names", _name_node),
    **dict.fromkeys(
        (
            LinkKind.IDENTIFIED_BY,
            LinkKind.REDIRECTED_FROM,
            LinkKind.FALLS_UNDER,
            LinkKind.MIGHT_BE,
            LinkKind.RULED_OUT,
            LinkKind.DESCRIBED_BY,
        ),
        ("curation/open_ids", _id_node),
    ),
}


async def open_edges(write: Write, edges: Iterable[Edge]) -> None:
    rows = defaultdict(list)
    for edge in edges:
        link = edge.link
        name, node = _OPENERS.get(link.kind, ("curation/open_others", None))
        fields = dict(link.fields)
        if link.home != edge.subject_id:
            fields["home"] = link.home
        row = {"type": edge.type, "subject_id": edge.subject_id, "other": link.other}
        rows[name].append({**row, "fields": fields, "node": node and node(link.other)})
    for name, batch in rows.items():
        await write.run(name, rows=batch)


async def open_links(write: Write, links: Iterable[Link]) -> None:
    """Add links to subjects that are not merged away."""
    await open_edges(write, (Edge(link.kind, link.home, link) for link in links))


@dataclass(frozen=True, slots=True)
class Loaded:
    """A draft, and the edges that it was made from, each with its element id."""

    draft: Draft
    stored: Mapping[Edge, str]


async def load(
    write: Write, subject_ids: Iterable[str], external_keys: Iterable[str], with_claims: bool
) -> Loaded:
    (rows,) = await write.run(
        "curation/load",
        ids=unique(subject_ids),
        external_keys=unique(external_keys),
        with_claims=with_claims,
    )
    draft, stored = Draft(), {}
    for element_id, row, label, status in rows:
        edge = _edge(*row)
        stored[edge] = element_id
        draft.add(edge.link)
        if edge.link.kind is LinkKind.ABOUT:
            draft.claims[edge.link.other] = ClaimState(label, status == Status.ACTIVE)
    return Loaded(draft, stored)


async def save(write: Write, loaded: Loaded) -> list[str]:
    """Make the graph show the draft. Returns the subjects whose edges changed."""
    wanted = loaded.draft.edges()
    closing, opening = loaded.stored.keys() - wanted, wanted - loaded.stored.keys()
    if closing:
        await write.run("curation/close", element_ids=[loaded.stored[edge] for edge in closing])
    await open_edges(write, opening)

    refiled = set()
    for edge in (*closing, *opening):
        link = edge.link
        if link.kind is LinkKind.ABOUT:
            refiled.add(link.other)
        claim = loaded.draft.claims.get(link.other)
        write.touch(Kind.SUBJECT, edge.subject_id, claim.label if claim else link["visibility"])
    write.counts["claims"] += len(refiled)
    await checking.uncheck(write, refiled)
    return sorted({edge.subject_id for edge in (*closing, *opening)})


async def changed_by(graph: ViewedGraph, event_id: str) -> tuple[set[Link], set[Link]]:
    """The links that an event added, and those that it removed. A link that it only moved to a
    survivor is in neither.
    """
    rows = await graph.one("curation/changed_at", event_id=event_id)
    opened = {_edge(*row).link for is_opened, row in rows if is_opened}
    closed = {_edge(*row).link for is_opened, row in rows if not is_opened}
    return opened - closed, closed - opened


def _edge(stored_type: str, subject_id: str, other: str, fields: dict[str, Any]) -> Edge:
    edge_type = stored_type.removeprefix("WAS_")
    kind = LinkKind.ABOUT if edge_type == ALSO_ABOUT else LinkKind(edge_type)
    home = fields.pop("home", subject_id)
    values = {name: from_neo4j(value) for name, value in fields.items()}
    return Edge(edge_type, subject_id, Link.of(kind, home, other, **values))
