"""Instants. Neo4j tells equal instants in different zones apart, so all are kept in UTC."""

from datetime import UTC, date, datetime, time
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator

# The vector index cannot filter on null, so these stand for the open ends of an interval.
BEGINNING = datetime(1, 1, 1, tzinfo=UTC)
END = datetime(9999, 12, 31, tzinfo=UTC)


def now() -> datetime:
    return datetime.now(UTC)


def as_utc(moment: date) -> datetime:
    """A time with no zone is UTC; a bare date is the start of that day."""
    if not isinstance(moment, datetime):
        return datetime.combine(moment, time(), UTC)
    if moment.tzinfo is None:
        return moment.replace(tzinfo=UTC)
    try:
        return moment.astimezone(UTC)
    except OverflowError:
        raise ValueError("the time must fall in the years 1 to 9999") from None


def _read_iso(value: object) -> object:
    # Left to itself, pydantic reads "2019" as 2,019 seconds after 1970.
    if isinstance(value, date):
        return value
    try:
        return datetime.fromisoformat(str(value).strip())
    except ValueError:
        raise ValueError("expected a time such as 2024-03-01 or 2024-03-01T09:30Z") from None


Instant = Annotated[datetime, BeforeValidator(_read_iso), AfterValidator(as_utc)]
