"""Conversions between Python's values and the driver's."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from neo4j.time import DateTime
from neo4j.vector import Vector as DriverVector

from claimgraph.domain.embedding import Vector
from claimgraph.domain.paging import Cursor
from claimgraph.domain.times import as_utc


def from_neo4j(value: Any) -> Any:
    return as_utc(value.to_native()) if isinstance(value, DateTime) else value


def present(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The fields that have a value. A property that is absent takes no room."""
    return {name: value for name, value in fields.items() if value is not None and value != ()}


def to_vector(vector: Vector) -> DriverVector:
    # Five times as quick to send as a list of floats.
    return DriverVector.from_numpy(vector)


def newest_first(after: Cursor | None, at: datetime) -> dict[str, Any]:
    """Where a listing in falling order of time and id goes on from. "~" sorts after every id."""
    return {"after_key": after.time if after else at, "after_id": after.id if after else "~"}
