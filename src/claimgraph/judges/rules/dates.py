"""Reading dates, periods and times of day."""

import re
from dataclasses import replace

from claimgraph.judges.rules.values import Clock, Moment, Period

_NAMES = "January February March April May June July August September October November December"
MONTHS = {
    spelling: number
    for number, name in enumerate(_NAMES.split(), 1)
    for spelling in (name, name[:3])
} | {"Sept": 9}
_MONTH = rf"(?i:{'|'.join(sorted(MONTHS, key=len, reverse=True))})\b(?:\.(?=\ \d))?"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?\b"
_DAYS = rf"(?P<day>{_DAY})(?:[-–](?P<last_day>{_DAY}))?"
_YEAR = r"(?:1\d|2[01])\d\d(?!\w|[.,]\d)"
_FORMS = tuple(
    re.compile(form, re.VERBOSE)
    for form in (
        r"(?P<year>\d{4})[-/](?P<month>0[1-9]|1[0-2])[-/](?P<day>[0-3]\d)(?!\d)",
        rf"(?P<one>[0-3]?\d)(?P<mark>[/.-])(?P<other>[0-3]?\d)(?P=mark)(?P<year>{_YEAR})",
        rf"{_DAYS}\ (?:of\ )?(?P<month>{_MONTH})(?:\ ?,?\ (?P<year>{_YEAR}))?",
        rf"(?P<month>{_MONTH})\ (?:the\ )?{_DAYS}(?![:.,]\d)(?:\ ?,?\ (?P<year>{_YEAR}))?",
        rf"(?P<month>{_MONTH})(?:(?:\ ?,|\ of)?\ (?P<year>{_YEAR}))?",
        rf"Q(?P<quarter>[1-4])\b(?:\ (?:of\ )?(?P<year>{_YEAR}))?",
        r"(?P<decade>(?:1\d|20)\d0)'?s\b",
        r"(?P<century>[12]?\d)(?:st|nd|rd|th)[ -]century\b(?P<bc>\ BCE?\b)?",
        r"(?P<year>\d{1,4})\ ?(?:(?P<bc>BCE?)|AD|CE)\b",
        rf"(?P<year>{_YEAR}|(?<=in\ )[1-9]\d\d(?=[.,;]?$|[.,;]\ ))",
    )
)
_CLOCK = re.compile(
    r"""(?P<hour>2[0-3]|[01]?\d)(?=:|[.\d]{0,3}\ ?[ap])(?:[:.](?P<minute>[0-5]\d))?
    (?:\ ?(?P<half>[ap])(?:m\b|\.m\b\.?)|(?<=:\d\d)(?![\w:]))""",
    re.VERBOSE | re.IGNORECASE,
)
_ROUGH = re.compile(r"(?<!\w)(?:about|around|circa|c\.|ca\.|approximately) ?$", re.IGNORECASE)
_LINK = re.compile(r" ?(?:--|[-–—−]|to|until|through|and) ?")
_OPENS_PERIOD = re.compile(r"(?<!\w)(from|between) $", re.IGNORECASE)
_SHORT_END = re.compile(r"[-–/](\d\d)\b")
_ROUGH_YEARS = 10
_LONGEST_LEAD = 15


def read_clock(text: str, at: int) -> tuple[int, int, Clock] | None:
    if not (match := _CLOCK.match(text, at)):
        return None
    hour = int(match["hour"])
    if match["half"]:
        hour = hour % 12 + 12 * (match["half"].lower() == "p")
    is_certain = bool(match["half"]) or hour > 12 or match["hour"].startswith("0")
    return at, match.end(), Clock(60 * hour + int(match["minute"] or 0), is_certain)


def read_date(text: str, at: int, earliest: int) -> tuple[int, int, Moment | Period] | None:
    """The date that begins at `at`, and its span, which takes in a "from" or "circa" before it."""
    if not (found := _moment(text, at)):
        return None
    moment, end = found
    reach = max(earliest, at - _LONGEST_LEAD)
    opening = _OPENS_PERIOD.search(text, reach, at)
    is_between = bool(opening and opening[1].lower() == "between")
    link = _LINK.match(text, end)
    if link and ("and" in link[0]) == is_between and (far := _moment(text, link.end())):
        start = replace(moment, years=moment.years or far[0].years)
        return opening.start() if opening else at, far[1], Period(start, far[0])
    if moment.years and moment.is_year:
        first, last = moment.years
        # "1914–18" and the season "2019/20".
        if short := _SHORT_END.match(text, end):
            year = first // 100 * 100 + int(short[1])
            return at, short.end(), Period(moment, Moment((year, year)))
        if rough := _ROUGH.search(text, reach, at):
            return rough.start(), end, Moment((first - _ROUGH_YEARS, last + _ROUGH_YEARS))
    return at, end, moment


def _moment(text: str, at: int) -> tuple[Moment, int] | None:
    match = next((match for form in _FORMS if (match := form.match(text, at))), None)
    if not match:
        return None
    parts = {name: part for name, part in match.groupdict().items() if part}
    years = _years(parts)
    if "one" in parts:
        return _in_figures(years, int(parts["one"]), int(parts["other"])), match.end()
    months = None
    if quarter := int(parts.get("quarter", 0)):
        months = (3 * quarter - 2, 3 * quarter)
    elif name := parts.get("month", "").rstrip("."):
        months = (MONTHS.get(name.capitalize()) or int(name),) * 2
    days = [int(parts[end].rstrip("stndrh")) for end in ("day", "last_day") if end in parts]
    return Moment(years, months, (min(days), max(days)) if days else None), match.end()


def _years(parts: dict[str, str]) -> tuple[int, int] | None:
    if "decade" in parts:
        first = int(parts["decade"])
        # "The 1800s" may be a century.
        return first, first + (9 if first % 100 else 99)
    if "century" in parts:
        first, last = 100 * int(parts["century"]) - 100, 100 * int(parts["century"])
    elif "year" in parts:
        first = last = int(parts["year"])
    else:
        return None
    return (-last, -first) if "bc" in parts else (first, last)


def _in_figures(years: tuple[int, int] | None, one: int, other: int) -> Moment:
    """Day and month come in either order, so they are read only where that makes no difference."""
    month, day = sorted((one, other))
    if month == day or month <= 12 < day:
        return Moment(years, (month, month), (day, day))
    return Moment(years, unread=f"{one}/{other}")
