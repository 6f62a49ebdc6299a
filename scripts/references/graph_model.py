"""The graph's nodes and edges, from `graph_schema`."""

from collections.abc import Iterator
from typing import Any

from claimgraph.graph_schema import NODES
from scripts.references import page, table

INTRODUCTION = """\
Edges show the present, so a plain `MATCH` is right. Every edge has `since`. A closed edge moves to
a type that begins `WAS_` and gains `until`. Times are Neo4j datetimes in UTC, and a property with
no value is absent."""


def declared_properties(model: Any) -> dict[str, Any]:
    fields = model.defined_properties(rels=False, aliases=False)
    return {field.db_property or name: field for name, field in fields.items()}


def declared_edges() -> Iterator[tuple[str, str, str, Any]]:
    """Each edge's start label, type, end label and model."""
    for node in NODES:
        for edge in node.defined_properties(properties=False, aliases=False).values():
            edge.lookup_node_class()
            kind, end, model = map(edge.definition.get, ("relation_type", "node_class", "model"))
            yield node.__name__, kind, end.__name__, model


def render() -> str:
    edges = list(declared_edges())
    arrows = "".join(f"  {start} -->|{kind}| {end}\n" for start, kind, end, _ in edges)
    parts = [INTRODUCTION, f"```mermaid\nflowchart LR\n{arrows}```"]
    for node in NODES:
        parts += [f"## `(:{node.__name__})`\n\n{node.__doc__}", _properties(node)]
    for kind, model in {kind: model for _, kind, _, model in edges}.items():
        if declared_properties(model).keys() - {"since", "until"}:
            parts += [f"## `[:{kind}]`", _properties(model)]
    return page("Graph model", *parts)


def _properties(model: Any) -> str:
    rows = [
        (f"`{name}`", field.help_text + (" Unique." if field.unique_index else ""))
        for name, field in declared_properties(model).items()
        if name not in ("since", "until")
    ]
    return table(("Property", "Meaning"), rows)
