"""Dates as people write them at the top of a document."""

import re
from datetime import UTC, datetime
from itertools import islice

from dateutil import parser

from claimgraph.domain.times import as_utc

_LONGEST_DATE = 60
_HEADER_LINES = 8
_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)|^[12]\d{7}(?:T|$)")
_YEAR_LAST = re.compile(r"(?<![\d/-])(\d\d?)[/-](\d\d?)[/-](?:\d{4}|\d\d)(?!\d)")
_DOTTED = re.compile(r"(?<![\d.])(\d\d?)\. ?(\d\d?)\. ?(\d{4})")
_YEAR_FIRST = re.compile(r"(\d{4}) ?[年년./] ?(\d\d?) ?[月월./] ?(\d\d?)[日일]?")
_LABEL = re.compile(r"(?:date|dated|datum|published|posted|created|written)(?: on)?\b[: ]+", re.I)
_DECORATION = str.maketrans("", "", "#*_[]>")


class UnclearDate(ValueError):
    """The text is meant as a date, but no single day follows from it."""


def parse_date(text: str) -> datetime | None:
    """The instant that the whole of `text` states, or None if it is not a full date.

    Raises `UnclearDate` for 01/02/2024 and for days that do not exist.
    """
    text = " ".join(text.split())
    if len(text) > _LONGEST_DATE:
        return None
    spelled = _YEAR_FIRST.sub(r"\1-\2-\3", _DOTTED.sub(r"\3-\2-\1", text))
    if not _YEAR.search(spelled):
        if _YEAR_LAST.fullmatch(spelled):
            raise UnclearDate(f"“{text}” has no century; write it as YYYY-MM-DD")
        return None
    try:
        moment = _parse_whole(spelled)
    except (ValueError, ArithmeticError):
        if re.fullmatch(r"\d{4}-\d\d?-\d\d?", spelled) or _YEAR_LAST.fullmatch(spelled):
            raise UnclearDate(f"“{text}” is not a day in the calendar") from None
        return None
    if moment and (numbers := _YEAR_LAST.search(spelled)):
        first, second = int(numbers[1]), int(numbers[2])
        if first != second and max(first, second) <= 12:
            raise UnclearDate(f"“{text}” could be day or month first; write it as YYYY-MM-DD")
    return moment


def leading_date(body: str) -> datetime | None:
    """The date on the first line, on the line after the title, or on a "Date:" line near them.

    Raises `UnclearDate` as `parse_date` does.
    """
    lines = (line.translate(_DECORATION).strip(" \t-=") for line in body[:2000].split("\n"))
    for number, line in enumerate(islice(filter(None, lines), _HEADER_LINES)):
        label = _LABEL.match(line)
        if (label or number < 2) and (moment := parse_date(line[label.end() if label else 0 :])):
            return moment
        if line.endswith((".", "。")) and not label:
            break  # The prose has begun, and a date in it is part of the story.
    return None


def _parse_whole(text: str) -> datetime | None:
    # The parser takes missing parts from a default, so two defaults reveal whether any is missing.
    first, second = (
        parser.parse(text, default=default, tzinfos=_zone)
        for default in (datetime(2000, 1, 1, tzinfo=UTC), datetime(2004, 3, 2, tzinfo=UTC))
    )
    if re.match(r"\d{4}-(?:1[3-9]|[2-9]\d)-", text):
        raise ValueError("the month comes second")
    return as_utc(first) if first == second else None


def _zone(name: str | None, offset: int | None) -> int:
    """Abbreviations such as CST name several zones, so only an offset counts."""
    return offset or 0
