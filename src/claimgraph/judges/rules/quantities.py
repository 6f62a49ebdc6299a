"""Reading a figure: its digits or words, its unit, and how exact it claims to be."""

import math
import re
from dataclasses import replace

from claimgraph.judges.rules.units import SIGNS, Unit, unit_named
from claimgraph.judges.rules.values import COUNT, MONEY, Quantity

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: n for n, word in enumerate(_SMALL.split())} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), 2)
}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9}
_SCALES["trillion"] = 1e12
_SUFFIXES = {"k": 1e3, "K": 1e3, "M": 1e6, "bn": 1e9, "mn": 1e6}
_MONEY_SUFFIXES = _SUFFIXES | {"m": 1e6, "b": 1e9, "B": 1e9, "tn": 1e12}
NUMBER_WORDS = frozenset(_NUMBERS) | frozenset(_SCALES)

_HEDGES = {
    "about": "about|around|approximately|approx.|approx|roughly|nearly|almost|some|circa|c.|ca.|~|≈"
    "|an estimated|close to|just over|just under",
    "over": "more than|over|at least|above|greater than|upwards of|no less than|no fewer than|>|≥",
    "under": "less than|fewer than|under|below|<",
    "up to": "up to|at most|no more than|not more than|≤",
}
_HEDGE_OF = {words: hedge for hedge, lines in _HEDGES.items() for words in lines.split("|")}
_ROUGH_SLACK = 0.1
_SMALLEST_ROUND_FIGURE = 1_000
_NO_UNIT = Unit("", COUNT)

_SIGN = "|".join(map(re.escape, SIGNS))
_SCALE = "|".join(_SCALES)
_WORD = "|".join(sorted(_NUMBERS, key=len, reverse=True))
_DIGITS = (
    r"\d{1,3}(?:[, \u202f\u2009]\d{3}){1,6}(?!\d)(?:\.\d{1,20})?|\d{1,20}(?:[.,]\d{1,20})?|\.\d+"
)
_AMOUNT = re.compile(
    rf"""(?P<minus>[-−])?(?:(?P<sign>{_SIGN})\ ?)?
    (?:(?P<digits>{_DIGITS})(?!\d)(?P<power>e[-+]?\d\d?\b)?
      (?:\ (?P<scale>{_SCALE})\b|(?P<suffix>bn|mn|tn|[kKmMbB])\b(?![/²³]))?
    |(?P<words>(?i:(?:{_WORD}|an?(?=\ (?:{_SCALE})))\b
      (?:(?:[ -]|(?<=hundred)\ and\ )(?:{_WORD}|{_SCALE})\b){{0,8}})))""",
    re.VERBOSE,
)
_UNIT_WORDS = re.compile(r"[ -]?([%°º$€£¥′″℃℉]\w*|[^\W\d][\w/]*)([ -][^\W\d]+)?( [^\W\d]+)?")
_HEDGE = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, _HEDGE_OF))}|between|from) ?$", re.I)
_RANGE = re.compile(r" ?(?:[-–—]|to|and) ?")
_OR_MORE = re.compile(r"\+| or more\b")
# "5G" and "3rd" are words, and the digits of 1,20,000 are grouped in a way that is not read.
_GOES_ON = re.compile(r"[^\W_]|,\d")
# A count of 1.200 is more likely twelve hundred.
_TWO_WAYS = re.compile(r"[1-9]\d{0,2}\.\d00")
_IDIOMS = {
    "an hour and a half": "90 minutes",
    "an hour and a quarter": "75 minutes",
    "a quarter of an hour": "15 minutes",
    "half an hour": "30 minutes",
    "half hour": "30 minutes",
    "a year and a half": "18 months",
    "a fortnight": "two weeks",
    "half a million": "0.5 million",
    "half a dozen": "six",
}
_IDIOM = re.compile(rf"\b(?:{'|'.join(_IDIOMS)})\b")
_AND_A_HALF = re.compile(rf"\b(\d+|{_WORD}) and a half\b")
# "Lasts an hour", but not "$5 an hour".
_ONE_SPELL = re.compile(
    r"\b(for|after|takes?|took|lasts?|lasted) an?(?= (?:hour|day|week|month|year|decade)\b)"
)
_LONGEST_HEDGE = 16


def in_figures(text: str) -> str:
    """The text with "30 minutes" for "half an hour", and "2.5" for "two and a half"."""
    if "half" in text:
        text = _AND_A_HALF.sub(lambda whole: f"{_NUMBERS.get(whole[1], whole[1])}.5", text)
    text = _IDIOM.sub(lambda idiom: _IDIOMS[idiom[0]], text)
    return _ONE_SPELL.sub(r"\1 one", text)


def read_quantity(text: str, at: int, earliest: int) -> tuple[int, int, Quantity] | None:
    """The figure that begins at `at`, and its span, which takes in an "about" before it."""
    if not (amount := _AMOUNT.match(text, at)):
        return None
    unit, end = _unit(amount)
    lead = _HEDGE.search(text, max(earliest, at - _LONGEST_HEDGE), at)
    word = lead[1].lower() if lead else ""
    quantity = _quantity(amount, unit)

    link = _RANGE.match(text, end)
    if (
        link
        and ("and" in link[0]) == (word == "between")
        and (far := _AMOUNT.match(text, link.end()))
    ):
        far_unit, far_end = _unit(far, unit)
        top = _quantity(far, far_unit)
        # In "3 to 4 million tonnes", the first figure borrows from the second.
        bottom = _quantity(amount, far_unit if unit is _NO_UNIT else unit, scale_of=far)
        if bottom.dimension == top.dimension and bottom.low < top.low:
            start = lead.start() if lead else at
            return start, far_end, replace(top, low=bottom.low)

    quantity, end = _with_smaller_units(quantity, unit, text, end)
    if _GOES_ON.match(text, end) or (unit is _NO_UNIT and _TWO_WAYS.fullmatch(amount[0])):
        return None
    hedge = _HEDGE_OF.get(word, "")
    start = lead.start() if lead and hedge else at
    if more := _OR_MORE.match(text, end):
        hedge, end = "over", more.end()
    return start, end, _hedged(quantity, hedge)


def _unit(amount: re.Match[str], opening: Unit = _NO_UNIT) -> tuple[Unit, int]:
    """The amount's unit, and where it ends. `opening` is the unit that began a range."""
    if amount["sign"]:
        return unit_named(amount["sign"]) or _NO_UNIT, amount.end()
    if opening.dimension == MONEY:
        return opening, amount.end()
    is_unit = amount["suffix"] and amount["suffix"] not in _SUFFIXES
    at = amount.start("suffix") if is_unit else amount.end()
    if words := _UNIT_WORDS.match(amount.string, at):
        for last in range(words.lastindex or 1, 0, -1):
            spelling = amount.string[words.start(1) : words.end(last)]
            if words[last] and (unit := unit_named(spelling)):
                return unit, words.end(last)
        # "$5/month" and "30 GB/day".
        if unit := unit_named(spelling := words[1].partition("/")[0]):
            return unit, words.start(1) + len(spelling)
    return _NO_UNIT, at


def _quantity(amount: re.Match[str], unit: Unit, scale_of: re.Match[str] | None = None) -> Quantity:
    number, place, digits = _in_words(amount["words"]) if amount["words"] else _in_digits(amount)
    scale = _scale(amount, unit)
    if scale == 1 and scale_of and not amount["words"] and number < _SMALLEST_ROUND_FIGURE:
        scale = _scale(scale_of, unit)
    scale *= 10.0 ** int(amount["power"][1:]) if amount["power"] else 1
    size = scale * unit.size
    significant = digits.strip("0")
    is_round = number >= _SMALLEST_ROUND_FIGURE and place == 1
    zeros = len(digits) - len(digits.rstrip("0")) if is_round else 0
    value = (-number if amount["minus"] else number) * size + unit.zero
    return Quantity(
        low=value,
        high=value,
        dimension=unit.dimension,
        unit=unit.name,
        slack=place * size / 2,
        significant_digits=len(significant),
        round_slack=10**zeros * size / 2 if zeros else 0,
    )


def _scale(amount: re.Match[str], unit: Unit) -> float:
    suffixes = _MONEY_SUFFIXES if unit.dimension == MONEY else _SUFFIXES
    return _SCALES.get(amount["scale"]) or suffixes.get(amount["suffix"], 1)


def _in_digits(amount: re.Match[str]) -> tuple[float, float, str]:
    """The number, the value of its last place, and its digits."""
    # A comma before three digits groups them, and any other is a decimal comma.
    plain = re.sub(r"(?:(?<!^0),|\s)(?=\d{3}(?!\d))", "", amount["digits"]).replace(",", ".")
    whole, _, fraction = plain.partition(".")
    fraction = fraction.replace(".", "")[:20]
    return float(f"{whole}.{fraction}"), 10.0 ** -len(fraction), whole + fraction


def _in_words(words: str) -> tuple[float, float, str]:
    total = group = 0.0
    place = 1.0
    for word in re.split("[ -]", words.lower()):
        scale = _SCALES.get(word, 0)
        place = scale if scale >= _SMALLEST_ROUND_FIGURE else 1
        if place > 1:
            total, group = total + (group or 1) * scale, 0
        else:
            group = (group or 1) * scale if scale else group + _NUMBERS.get(word, 0)
    return total + group, place, f"{total + group:.0f}"


def _with_smaller_units(
    quantity: Quantity, unit: Unit, text: str, end: int
) -> tuple[Quantity, int]:
    """Add the rest of "2 hours 30 minutes" or "5 ft 11 in"."""
    if unit is _NO_UNIT or not (amount := _AMOUNT.match(text, end + 1)) or text[end] != " ":
        return quantity, end
    smaller, rest_end = _unit(amount)
    if unit.name == "ft" and re.match(r" in\b", text[amount.end() : amount.end() + 4]):
        smaller, rest_end = unit_named("inch") or smaller, amount.end() + 3
    if smaller.dimension != unit.dimension or smaller.size >= unit.size:
        return quantity, end
    rest = _quantity(amount, smaller)
    return replace(rest, low=quantity.low + rest.low, high=quantity.low + rest.low), rest_end


def _hedged(quantity: Quantity, hedge: str) -> Quantity:
    match hedge:
        case "about":
            # A tenth of a temperature above absolute zero would be 30 degrees.
            is_relative = quantity.dimension != "temperature"
            slack = abs(quantity.low) * _ROUGH_SLACK if is_relative else 2
            return replace(quantity, slack=max(quantity.slack, slack), hedge=hedge)
        case "over":
            return replace(quantity, high=math.inf, hedge=hedge)
        case "under" | "up to":
            return replace(quantity, low=-math.inf, hedge=hedge)
    return quantity
