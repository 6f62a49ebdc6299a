"""Instants. Neo4j tells equal instants in different zones apart, so all are kept in UTC."""

import re
from datetime import UTC, date, datetime, time, timedelta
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


def _read_iso(value: object) -> date:
    # Left to itself, pydantic reads "2019" as 2,019 seconds after 1970.
    if isinstance(value, date):
        return value
    try:
        return datetime.fromisoformat(str(value).strip())
    except ValueError:
        raise ValueError("expected a time such as 2024-03-01 or 2024-03-01T09:30Z") from None


def span_of(text: str) -> tuple[datetime, datetime]:
    """The start and end of a year, a month or a day. Any other time starts and ends at once."""
    parts = re.fullmatch(r"(\d{4})(?:-(\d\d)(?:-(\d\d))?)?", text.strip())
    if not parts:
        instant = as_utc(_read_iso(text))
        return instant, instant
    year, month, day = (int(part or 1) for part in parts.groups())
    start = datetime(year, month, day, tzinfo=UTC)
    if year == END.year:
        return start, END
    if parts[3]:
        return start, start + timedelta(days=1)
    if parts[2] and month < 12:
        return start, start.replace(month=month + 1)
    return start, start.replace(year=year + 1, month=1)


Instant = Annotated[datetime, BeforeValidator(_read_iso), AfterValidator(as_utc)]
