"""The figures and dates that a claim can give, and when two of them agree."""

import math
from dataclasses import dataclass

COUNT = "count"
MONEY = "money"
YEAR_SECONDS = 31_557_600

_ROUNDING = 1e-9
# "1 TB" is stated to the nearest terabyte, but nobody means 512 GB by it.
_MOST_SLACK_ACROSS_UNITS = 0.25
# A gigabyte is 1,000 megabytes or 1,024, and an ounce may be a troy ounce.
_DOUBTFUL_UNITS = {"kB": 0.03, "MB": 0.05, "GB": 0.08, "TB": 0.1, "oz": 0.1}
_ROUND_FIGURE_SLACK = 0.05
_CONVERSION_SLACK = 0.01
_HALF_DAY_MINUTES = 12 * 60


@dataclass(frozen=True, slots=True)
class Quantity:
    """A figure, a range or a bound, in the base unit of its dimension."""

    low: float
    high: float
    dimension: str = COUNT
    unit: str = ""
    # Half of the last stated place, or more if the figure is marked as rough.
    slack: float = 0.0
    significant_digits: int = 0
    # For 800,000, half of the last place that is not a zero.
    round_slack: float = 0.0
    # "about", "over", "up to" and so on, in one spelling each.
    hedge: str = ""

    @property
    def key(self) -> str:
        return f"{self.hedge}{self.low:.6g}:{self.high:.6g}{self.dimension}{self._currency}"

    @property
    def _currency(self) -> str:
        return self.unit if self.dimension == MONEY else ""

    def in_years(self) -> "Quantity":
        """An age as a plain number, which is how "is 41" and "aged 41" give it."""
        low, high, slack = (each / YEAR_SECONDS for each in (self.low, self.high, self.slack))
        return Quantity(low, high, slack=slack, hedge=self.hedge)

    def agrees(self, other: "Quantity") -> bool | None:
        # What is free has no currency.
        currencies = {self._currency, other._currency} - {""}
        if self.dimension != other.dimension or len(currencies) > 1:
            return None
        gap = max(self.low - other.high, other.low - self.high)
        if self.hedge == other.hedge == "up to":
            gap = abs(self.high - other.high)
        slacks = self._slack_against(other), other._slack_against(self)
        # A converted figure has been rounded twice.
        allowed = max(slacks) if self.unit == other.unit else sum(slacks)
        return gap <= allowed * (1 + _ROUNDING)

    def equals(self, other: "Quantity") -> bool:
        tolerance = _ROUNDING if self.unit == other.unit else _CONVERSION_SLACK
        return (
            self.hedge == other.hedge
            and bool(self.agrees(other))
            and math.isclose(self.low, other.low, rel_tol=tolerance)
            and math.isclose(self.high, other.high, rel_tol=tolerance)
        )

    def _slack_against(self, other: "Quantity") -> float:
        size = abs(self.high if math.isfinite(self.high) else self.low)
        slack = self.slack
        # 800,000 rounds 809,267, but 50,000 is a rival of 52,000.
        if other.significant_digits >= self.significant_digits + 2 or self.unit != other.unit:
            slack = max(slack, min(self.round_slack, size * _ROUND_FIGURE_SLACK))
        if self.unit == other.unit:
            return slack
        slack = max(slack, size * _DOUBTFUL_UNITS.get(self.unit, 0))
        return min(slack, size * _MOST_SLACK_ACROSS_UNITS)


@dataclass(frozen=True, slots=True)
class Moment:
    """A date, as far as it is given. A decade spans years, and a quarter months."""

    years: tuple[int, int] | None = None
    months: tuple[int, int] | None = None
    days: tuple[int, int] | None = None
    # The digits of 03/04/2025, which is in March or in April.
    unread: str = ""

    @property
    def key(self) -> str:
        return f"{self.years}{self.months}{self.days}{self.unread}"

    @property
    def is_year(self) -> bool:
        return not (self.months or self.unread)

    def agrees(self, other: "Moment") -> bool | None:
        if not ((self.years and other.years) or (self.months and other.months)):
            return None
        mine, theirs = (self.years, self.months, self.days), (other.years, other.months, other.days)
        return all(map(_meet, mine, theirs))


@dataclass(frozen=True, slots=True)
class Period:
    start: Moment
    end: Moment

    @property
    def key(self) -> str:
        return f"{self.start.key}-{self.end.key}"

    def agrees(self, other: "Period") -> bool | None:
        """Two periods with no end in common may be two spells of the same thing."""
        ends = [self.start.agrees(other.start), self.end.agrees(other.end)]
        return all(ends) if any(ends) and None not in ends else None


@dataclass(frozen=True, slots=True)
class Clock:
    minutes: int
    # Whether it is known to be before or after noon, as "5:30" is not.
    is_certain: bool

    @property
    def key(self) -> str:
        return f"{self.minutes}min"

    def agrees(self, other: "Clock") -> bool:
        gap = self.minutes - other.minutes
        return (gap if self.is_certain and other.is_certain else gap % _HALF_DAY_MINUTES) == 0


@dataclass(frozen=True, slots=True)
class Code:
    """Digits that name and do not count: a version, a port or an address."""

    key: str

    def agrees(self, other: "Code") -> bool:
        """Version 2.4 may be short for 2.4.1."""
        parts = zip(self.key.split("."), other.key.split("."), strict=False)
        return all(mine == theirs for mine, theirs in parts)


@dataclass(frozen=True, slots=True)
class Weekday:
    """The day on which something recurs."""

    key: str

    def agrees(self, other: "Weekday") -> bool:
        return self == other


Value = Quantity | Moment | Period | Clock | Code | Weekday


def agree(first: Value, second: Value) -> bool | None:
    """Whether both can be right. None if they cannot be compared."""
    if type(first) is not type(second):
        return None
    return first.agrees(second)  # type: ignore[arg-type]


def are_equal(first: Value, second: Value) -> bool:
    """Stricter than agreeing: 26.7 g agrees with 26.73 g, but is another figure."""
    if isinstance(first, Quantity) and isinstance(second, Quantity):
        return first.equals(second)
    return first.key == second.key


def _meet(first: tuple[int, int] | None, second: tuple[int, int] | None) -> bool:
    return not (first and second) or (first[0] <= second[1] and second[0] <= first[1])
