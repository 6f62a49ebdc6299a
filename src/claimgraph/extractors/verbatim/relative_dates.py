"""Turning "yesterday" into a date that stays true."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta

from claimgraph.extractors.verbatim import lexicon

_MONTHS = "January February March April May June July August September October November December"
_DAYS = {"yesterday": -1, "last night": -1, "today": 0, "tonight": 0, "tomorrow": 1}
_STEPS = {"last": -1, "this": 0, "next": 1}
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7}
_RELATIVE = re.compile(
    r"""\b(?P<before>(?:the|its|his|her|their|a|since|until|till|by|from|of|for|before|after|than
        |earlier|later|early|late|to)\ )?
    (?: (?P<day>yesterday|today|tomorrow|tonight|last\ night)
        (?:\ (?P<part>morning|afternoon|evening))?
      | (?P<step>last|this|next)\ (?P<unit>year|month|week(?:end)?|morning|afternoon|evening
        |spring|summer|autumn|fall|winter|quarter|(?:mon|tues|wednes|thurs|fri|satur|sun)day)
      | (?P<count>\d{1,2}|a|one|two|three|four|five|six|seven|few|several|ten)
        \ (?P<span>days?|weeks?|months?|years?|hours?)\ ago
    )\b(?P<owns>['’]s)?""",
    re.VERBOSE | re.IGNORECASE,
)
_DETERMINERS = {"the", "its", "his", "her", "their", "a"}
_ISO_DAY = re.compile(r"\b\d{4}-\d\d-\d\d\b")
_OTHER_DAY = re.compile(
    rf"\d\W+(?:{'|'.join(lexicon.CALENDAR)})\b|\b(?:{'|'.join(lexicon.CALENDAR)})\W+\d", re.I
)
_QUOTATION = re.compile(r"[\"“”]")


class _Unsafe(Exception):
    pass


def day_of_writing(published_at: datetime | None, headings: Sequence[str]) -> date | None:
    """In a journal, the date of the entry; otherwise that of the source."""
    for depth, heading in reversed(list(enumerate(headings))):
        if day := _ISO_DAY.search(heading):
            try:
                return date.fromisoformat(day[0])
            except ValueError:
                return None
        if depth and _OTHER_DAY.search(heading):
            return None
    return published_at.date() if published_at else None


def anchor(text: str, today: date | None, *, is_present: bool) -> str | None:
    """`text` with its relative dates made absolute, or None if one of them cannot be."""
    try:
        return _RELATIVE.sub(lambda match: _absolute(match, today, is_present), text)
    except (_Unsafe, OverflowError, ValueError, KeyError):
        return None


def _absolute(match: re.Match[str], today: date | None, is_present: bool) -> str:
    before = (match["before"] or "").strip().lower()
    phrase = match[0][len(match["before"] or "") :]
    is_name = phrase[0].isupper() and match.start() + len(before) > 0
    # "The last year of the war" and "USA Today" do not count from the day of writing.
    if is_name or (before in _DETERMINERS and match["step"]):
        return match[0]
    # Words in quotation marks were said on some other day.
    quoted = len(_QUOTATION.findall(match.string, 0, match.start())) % 2
    if today is None or quoted or match["owns"] or before in _DETERMINERS:
        raise _Unsafe
    preposition, when = _period(match, today)
    if is_present and phrase.lower() == "today":
        preposition = "as of"
    if before in {"earlier", "later", "early", "late"} or not before:
        when = f"{preposition} {when}"
        return when[0].upper() + when[1:] if match[0][0].isupper() else when
    return match["before"] + when


def _period(match: re.Match[str], today: date) -> tuple[str, str]:
    if match["day"]:
        day = today + timedelta(_DAYS[match["day"].lower()])
        return "on", f"the {match['part']} of {day}" if match["part"] else str(day)
    if match["step"]:
        step, unit = _STEPS[match["step"].lower()], match["unit"].lower()
    else:
        count = match["count"].lower()
        step, unit = -(_COUNTS.get(count) or int(count)), match["span"].lower().rstrip("s")
    match unit:
        case "day":
            return "on", str(today + timedelta(step))
        case "morning" | "afternoon" | "evening" if step == 0:
            return "on", f"the {unit} of {today}"
        case "week":
            return "in", f"the week of {today + timedelta(7 * step - today.weekday())}"
        case "month":
            year, month = divmod(12 * today.year + today.month - 1 + step, 12)
            return "in", f"{_MONTHS.split()[month]} {year}"
        case "year":
            return "in", str(today.year + step)
    # People disagree about which day "next Friday" is.
    raise _Unsafe
