"""Dates as catalogues give them: to a day or only to a year, in either calendar, maybe BCE."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from enum import Enum, auto

from claimgraph.domain.catalogue import Value

# Wikidata's numbers for precisions.
MILLENNIUM, CENTURY, DECADE, YEAR, MONTH, DAY = range(6, 12)

# Not `calendar.month_name`, which follows the locale.
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_STAMP = re.compile(r"([+-]?[0-9]{1,16})(?:-(0[0-9]|1[0-2])(?:-([0-2][0-9]|3[01]))?)?(?:T.*)?")
_JULIAN_MONTH_DAYS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


class Calendar(Enum):
    GREGORIAN = auto()
    JULIAN = auto()
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class Time:
    """There is no year 0: year -44 is 44 BCE."""

    year: int
    month: int = 0
    day: int = 0
    precision: int = DAY
    calendar: Calendar = Calendar.GREGORIAN

    @classmethod
    def parse(
        cls, stamp: str, precision: int = DAY, calendar: Calendar = Calendar.GREGORIAN
    ) -> "Time | None":
        """Read `+1952-03-11T00:00:00Z` or a start of it. A month or day of 00 is not known."""
        if not (match := _STAMP.fullmatch(stamp)) or not int(match[1]):
            return None
        year, month, day = (int(part or 0) for part in match.groups())
        known = YEAR if not month else DAY if day else MONTH
        return cls(year, month, day, min(precision, known), calendar)

    def value(self) -> Value:
        """Only a day has a `date`, and only a year a `number`."""
        is_day = self.precision == DAY
        start = self.bounds()[0]
        plain = None
        if start and is_day:
            plain = start.date().isoformat()
        elif start and self.precision == MONTH and self.calendar is Calendar.GREGORIAN:
            plain = f"{self.year:04}-{self.month:02}"
        return Value(
            text=str(self),
            plain=plain,
            number=self.year if self.precision == YEAR else None,
            date=start if is_day else None,
            is_day=is_day,
        )

    def bounds(self) -> tuple[datetime | None, datetime | None]:
        """The first instant of the day, month or year, and the first one after it."""
        year, month = self.year, self.month
        with suppress(ValueError, OverflowError):
            if self.precision == DAY:
                start = self._instant(year, month, self.day)
                return start, start + timedelta(days=1)
            if self.precision == MONTH:
                following = (year + month // 12, month % 12 + 1)
                return self._instant(year, month, 1), self._instant(*following, 1)
            if self.precision == YEAR:
                return self._instant(year, 1, 1), self._instant(year + 1, 1, 1)
        return None, None

    def _instant(self, year: int, month: int, day: int) -> datetime:
        if self.calendar is Calendar.GREGORIAN:
            return datetime(year, month, day, tzinfo=UTC)
        lengths = list(_JULIAN_MONTH_DAYS)
        lengths[1] += year % 4 == 0
        if self.calendar is Calendar.OTHER or day > lengths[month - 1]:
            raise ValueError("no such day")
        # The Julian 3 January of year 1 is the Gregorian 1 January, whose ordinal is 1.
        ordinal = (year - 1) * 365 + (year - 1) // 4 + sum(lengths[: month - 1]) + day - 2
        return datetime.combine(date.fromordinal(ordinal), datetime.min.time(), UTC)

    def __str__(self) -> str:
        year, era = abs(self.year), " BCE" if self.year < 0 else ""
        if self.precision == DAY:
            julian = " (Julian calendar)" if self.calendar is Calendar.JULIAN else ""
            return f"{self.day} {_MONTHS[self.month - 1]} {year}{era}{julian}"
        if self.precision == MONTH:
            return f"{_MONTHS[self.month - 1]} {year}{era}"
        if self.precision == YEAR:
            return f"{year}{era}"
        if self.precision == DECADE:
            return f"the {year // 10 * 10}s{era}"
        if self.precision == CENTURY:
            return f"the {_ordinal((year - 1) // 100 + 1)} century{era}"
        if self.precision == MILLENNIUM:
            return f"the {_ordinal((year - 1) // 1000 + 1)} millennium{era}"
        return f"about {year:,}{era or ' CE'}"


def _ordinal(number: int) -> str:
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"
