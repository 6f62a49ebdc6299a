"""A subject's links, and the edges that show them.

Every link keeps the subject that it was made on, its *home*. A merge is one more link, and changes
no other: it only moves where they are shown, to the survivor. So merges can be undone exactly and
in any order, and any other change is undone by putting back the links that it took away.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

from claimgraph.domain.base import SHARED


class LinkKind(StrEnum):
    """Each value is the type of the edge that shows the link."""

    ABOUT = "ABOUT"
    NAMED = "NAMED"
    IDENTIFIED_BY = "IDENTIFIED_BY"
    REDIRECTED_FROM = "REDIRECTED_FROM"
    FALLS_UNDER = "FALLS_UNDER"
    MIGHT_BE = "MIGHT_BE"
    RULED_OUT = "RULED_OUT"
    DESCRIBED_BY = "DESCRIBED_BY"
    CLASSED_AS = "CLASSED_AS"
    LOOKED_UP = "LOOKED_UP"
    MERGED_INTO = "MERGED_INTO"
    DISTINCT_FROM = "DISTINCT_FROM"


# The type of a claim's second link to one survivor, which would otherwise be counted twice.
ALSO_ABOUT = "ALSO_ABOUT"
# These stay on their home when it is merged.
BETWEEN_SUBJECTS = (LinkKind.MERGED_INTO, LinkKind.DISTINCT_FROM)


@dataclass(frozen=True, slots=True)
class Link:
    kind: LinkKind
    home: str
    # The id or key of the node at its other end.
    other: str
    fields: frozenset[tuple[str, Hashable]]

    @classmethod
    def of(cls, kind: LinkKind, home: str, other: str, /, **fields: Any) -> Self:
        kept = (
            (name, tuple(value) if isinstance(value, list) else value)
            for name, value in fields.items()
            if value is not None
        )
        return cls(kind, home, other, frozenset(kept))

    def __getitem__(self, name: str) -> Any:
        return dict(self.fields).get(name)

    def with_fields(self, **fields: Any) -> Self:
        return self.of(self.kind, self.home, self.other, **dict(self.fields) | fields)


@dataclass(frozen=True, slots=True)
class Edge:
    """A link as the graph holds it."""

    type: str
    subject_id: str
    link: Link


@dataclass(frozen=True, slots=True)
class ClaimState:
    label: str
    active: bool


class Draft:
    """The links of some subjects, and of all that are merged with them, to be changed at will."""

    def __init__(self, links: Iterable[Link] = ()) -> None:
        # By particle id, for the claims that are loaded.
        self.claims: dict[str, ClaimState] = {}
        self._links: dict[str, dict[LinkKind, set[Link]]] = defaultdict(lambda: defaultdict(set))
        self._to: dict[tuple[LinkKind, str], set[Link]] = defaultdict(set)
        self._only_labels: list[str] = []
        self.add(*links)

    def add(self, *links: Link) -> None:
        for link in links:
            self._links[link.home][link.kind].add(link)
            self._to[link.kind, link.other].add(link)

    def remove(self, *links: Link) -> None:
        for link in links:
            self._links[link.home][link.kind].discard(link)
            self._to[link.kind, link.other].discard(link)

    def __contains__(self, link: Link) -> bool:
        return link in self._links[link.home][link.kind]

    def __iter__(self) -> Iterator[Link]:
        kinds = [links for by_kind in self._links.values() for links in by_kind.values()]
        return (link for links in kinds for link in links)

    def own(self, home: str, kind: LinkKind) -> list[Link]:
        return list(self._links[home][kind])

    def to(self, kind: LinkKind, other: str) -> list[Link]:
        return list(self._to[kind, other])

    def survivor(self, subject_id: str) -> str:
        while merges := self._links[subject_id][LinkKind.MERGED_INTO]:
            subject_id = next(iter(merges)).other
        return subject_id

    def family(self, subject_id: str) -> list[str]:
        """The subject and all that have been merged into it."""
        members = [subject_id]
        for member in members:
            members += [merge.home for merge in self._to[LinkKind.MERGED_INTO, member]]
        return members

    def shown_on(self, subject_id: str, *kinds: LinkKind) -> list[Link]:
        return [
            link
            for home in self.family(subject_id)
            for kind in kinds
            for link in self._links[home][kind]
        ]

    def owner(self, external_key: str) -> str | None:
        pins = self._to[LinkKind.IDENTIFIED_BY, external_key]
        return self.survivor(next(iter(pins)).home) if pins else None

    def labels(self, subject_id: str) -> list[str]:
        """The labels to give a new link, so that only those who see the subject see it."""
        if self._only_labels:
            return self._only_labels
        used = {name["visibility"] for name in self.shown_on(subject_id, LinkKind.NAMED)}
        return [SHARED] if SHARED in used else sorted(used)

    @contextmanager
    def labelling(self, labels: Iterable[str]) -> Iterator[None]:
        """Give new links these labels, as what follows from a private link must stay private."""
        self._only_labels = sorted(set(labels))
        try:
            yield
        finally:
            self._only_labels = []

    def name(self, subject_id: str) -> str:
        """What to call the subject in a message."""
        names = self.own(subject_id, LinkKind.NAMED) or self.shown_on(subject_id, LinkKind.NAMED)
        texts = sorted((not name["preferred"], name["text"]) for name in names)
        return f"{texts[0][1]} ({subject_id[:8]})" if texts else subject_id[:8]

    def edges(self) -> set[Edge]:
        """How the graph should show the links."""
        edges = set()
        about: dict[tuple[str, str], list[Link]] = defaultdict(list)
        for link in self:
            shown_on = link.home if link.kind in BETWEEN_SUBJECTS else self.survivor(link.home)
            if link.kind is LinkKind.ABOUT:
                about[shown_on, link.other].append(link)
            else:
                edges.add(Edge(link.kind, shown_on, link))
        for (shown_on, _), links in about.items():
            links.sort(key=lambda link: (link.home != shown_on, link["place"], link.home))
            edges.add(Edge(LinkKind.ABOUT, shown_on, links[0]))
            edges.update(Edge(ALSO_ABOUT, shown_on, link) for link in links[1:])
        return edges
