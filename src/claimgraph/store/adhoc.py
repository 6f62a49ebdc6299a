"""Running an analyst's own Cypher, for reading only."""

import base64
import math
from collections.abc import Iterator, Mapping
from typing import Any

from neo4j import READ_ACCESS
from neo4j.exceptions import BrokenRecordError, ClientError
from neo4j.graph import Node, Path, Relationship
from neo4j.spatial import Point
from neo4j.time import Date, DateTime, Duration, Time
from neo4j.vector import Vector

from claimgraph.domain.errors import InvalidInput, NotAllowed
from claimgraph.store.graph import Graph

# A read transaction refuses writes, but not these: they read files and URLs or run the server.
_FORBIDDEN_OPERATORS = ("LoadCSV", "TerminateTransactions", "ShowTransactions", "ShowSettings")
_ALLOWED_PROCEDURES = (
    "db.index.fulltext.query",
    "db.index.vector.query",
    "db.labels(",
    "db.propertyKeys(",
    "db.relationshipTypes(",
    "db.schema.",
    "dbms.components(",
)


async def read(
    graph: Graph, text: str, parameters: Mapping[str, Any], max_rows: int, seconds: float
) -> tuple[list[str], list[dict[str, Any]], bool]:
    """The columns, the rows as JSON values, and whether there were more than `max_rows`."""
    with graph.translating_errors():
        try:
            async with (
                graph.session(default_access_mode=READ_ACCESS) as session,
                await session.begin_transaction(timeout=seconds) as transaction,
            ):
                plan = await (await transaction.run(f"EXPLAIN {text}", dict(parameters))).consume()
                _require_read_only(plan.query_type, plan.plan or {})
                result = await transaction.run(text, dict(parameters))
                columns = list(result.keys())
                records = await result.fetch(max_rows + 1)
                rows = [
                    dict(zip(columns, map(as_json, row), strict=True)) for row in records[:max_rows]
                ]
                # Closing without a commit stops the server from producing the rest.
                transaction.cancel() if len(records) > max_rows else await transaction.rollback()
        except ClientError as error:
            if "TransactionTimedOut" in (error.code or ""):
                raise InvalidInput(
                    f"The statement ran past the limit of {seconds:g} seconds.", "Raise --timeout."
                ) from error
            raise InvalidInput(f"Neo4j rejected the statement: {error.message}") from error
        except BrokenRecordError as error:
            raise InvalidInput(
                f"A value cannot be read into Python: {error.__cause__}", "Return it by toString()."
            ) from error
        except OverflowError as error:
            raise InvalidInput(f"A parameter is too large for Neo4j: {error}") from error
    return columns, rows, len(records) > max_rows


def _require_read_only(query_type: str | None, plan: Mapping[str, Any]) -> None:
    hint = "`claimgraph cypher` only reads the graph."
    if query_type != "r":
        raise NotAllowed("The statement writes to the graph or administers the server.", hint)
    for operator, details in _operators(plan):
        if operator in _FORBIDDEN_OPERATORS or operator == "AdministrationCommand":
            raise NotAllowed(f"The statement uses {operator}, which reaches past the graph.", hint)
        if operator == "ProcedureCall" and not details.startswith(_ALLOWED_PROCEDURES):
            raise NotAllowed(f"The procedure {details.partition('(')[0]} is not allowed.", hint)


def _operators(plan: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    name = str(plan.get("operatorType", "")).partition("@")[0]
    yield name, str(plan.get("args", {}).get("Details", ""))
    for child in plan.get("children", ()):
        yield from _operators(child)


def as_json(value: Any) -> Any:
    """A driver value as JSON, with no precision lost."""
    match value:
        case float() if not math.isfinite(value):
            return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
        case Date() | DateTime() | Time() | Duration():
            return value.iso_format()
        case Point():
            return {"srid": value.srid, "coordinates": list(value)}
        case Node():
            return {
                "element_id": value.element_id,
                "labels": sorted(value.labels),
                "properties": as_json(dict(value)),
            }
        case Relationship():
            return {
                "element_id": value.element_id,
                "type": value.type,
                "start": getattr(value.start_node, "element_id", None),
                "end": getattr(value.end_node, "element_id", None),
                "properties": as_json(dict(value)),
            }
        case Path():
            return {"nodes": as_json(value.nodes), "relationships": as_json(value.relationships)}
        case Vector():
            return as_json(value.to_native())
        case bytes() | bytearray():
            return base64.b64encode(value).decode()
        case dict():
            return {key: as_json(item) for key, item in value.items()}
        case list() | tuple():
            return [as_json(item) for item in value]
        case None | bool() | int() | float() | str():
            return value
    raise InvalidInput(
        "The statement returns a type that the driver lacks.", "Return it by toString()."
    )
