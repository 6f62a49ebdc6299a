"""Taxonomies: trees of tags, through which a filter on one tag finds those beneath it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, ClassVar, Self

from pydantic import ConfigDict, Field, StringConstraints, model_validator

from claimgraph.domain.base import ShortText
from claimgraph.domain.claims import Text
from claimgraph.domain.lenses import Open
from claimgraph.domain.limits import MAX_TAXONOMY_TAGS

Version = Annotated[str, StringConstraints(pattern=r"^v?[0-9]{1,9}(\.[0-9]{1,9})*([-+].{0,99})?$")]


class TagNode(Open):
    tag: ShortText
    parent: ShortText | None = None
    aliases: list[ShortText] | None = None
    description: Text | None = None


class TaxonomyDefinition(Open):
    """The standard's TaxonomyDefinition."""

    model_config = ConfigDict(coerce_numbers_to_str=True)
    source_type: ClassVar[str] = "TAXONOMY_DEFINITION"

    name: ShortText
    version: Version
    taxonomy_id: ShortText | None = None
    corpus_entry_id: ShortText | None = None
    author: ShortText | None = None
    domain: ShortText | None = None
    published_at: ShortText | None = None
    tags: list[TagNode] = Field(max_length=MAX_TAXONOMY_TAGS)

    @model_validator(mode="after")
    def _check_tree(self) -> Self:
        parents = {node.tag: [node.parent] if node.parent else [] for node in self.tags}
        for node in self.tags:
            if node.parent and node.parent not in parents:
                raise ValueError(f"the parent of {node.tag!r}, {node.parent!r}, is not a tag")
        try:
            TopologicalSorter(parents).prepare()
        except CycleError as error:
            raise ValueError(f"{error.args[1][0]!r} is its own ancestor") from None
        return self


class Vocabulary:
    """All of a store's taxonomies together. Case does not tell tags apart."""

    def __init__(self, taxonomies: Iterable[TaxonomyDefinition]) -> None:
        nodes = [node for taxonomy in taxonomies for node in taxonomy.tags]
        self._tags = {alias.lower(): node.tag for node in nodes for alias in node.aliases or ()}
        self._tags |= {node.tag.lower(): node.tag for node in nodes}
        self._children: dict[str, set[str]] = defaultdict(set)
        self._parents: dict[str, set[str]] = defaultdict(set)
        for node in nodes:
            if node.parent:
                self._children[node.parent.lower()].add(node.tag.lower())
                self._parents[node.tag.lower()].add(node.parent.lower())

    def __bool__(self) -> bool:
        return bool(self._tags)

    def tag_for(self, text: str) -> str | None:
        """The tag that `text` is, or is an alias of."""
        return self._tags.get(text.lower())

    def expand(self, tags: Iterable[str], with_ancestors: bool) -> set[str]:
        """The tags and those beneath them, with their aliases, in lower case."""
        named = {(self.tag_for(tag) or tag).lower() for tag in tags}
        found = _reach(named, self._children)
        if with_ancestors:
            found |= _reach(named, self._parents)
        return found | {alias for alias, tag in self._tags.items() if tag.lower() in found}


def _reach(start: set[str], steps: Mapping[str, set[str]]) -> set[str]:
    found, latest = set(start), start
    while latest := {step for tag in latest for step in steps.get(tag, ())} - found:
        found |= latest
    return found
