"""Reading replies in which any field may be missing or of another type than was promised."""

import math
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from typing import Any

from claimgraph.documents.decoding import tidy
from claimgraph.domain.times import as_utc


def at(data: object, *path: str) -> Any:
    for key in path:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def mapping(data: object, *path: str) -> dict[str, Any]:
    found = at(data, *path)
    return found if isinstance(found, dict) else {}


def listed(data: object, *path: str) -> list[Any]:
    """A list as it is, and a single value as a list of one."""
    found = at(data, *path)
    return found if isinstance(found, list) else [] if found is None else [found]


def prose(data: object, *path: str) -> str:
    found = at(data, *path)
    return tidy(found) if isinstance(found, str) else ""


def text(data: object, *path: str) -> str:
    """A string or a whole number on one line, or else ""."""
    found = at(data, *path)
    return str(found) if type(found) is int else " ".join(prose(found).split())


def number(data: object, *path: str) -> float | None:
    found = at(data, *path)
    with suppress(ValueError, OverflowError):
        if type(found) in (int, float, str) and math.isfinite(value := float(found)):
            return value
    return None


def whole(data: object, *path: str) -> int | None:
    found = number(data, *path)
    return int(found) if found is not None and found.is_integer() else None


def moment(data: object, *path: str) -> datetime | None:
    try:
        return as_utc(datetime.fromisoformat(text(data, *path)))
    except ValueError:
        return None


def figure(value: float) -> str:
    """A number with no exponent and no needless zeros."""
    return f"{Decimal(repr(value)).normalize():f}"
